/** The server's refusals and the session's news, in the player's language. */

import type { Reason } from "../app/api";
import { formatList, language } from "../i18n";
import { playerName } from "../i18n/names";
import { moderationText } from "../safety/words";
import { refusalText } from "../setup/boardFaults";
import { SET_AUTO_REF } from "../table/feed";
import type { News } from "./machine/state";
import { t } from "./text";

const TRANSLATED = [
  "not_found",
  "room_full",
  "already_seated",
  "not_host",
  "unavailable",
  "rate_limited",
  "maintenance",
  "turned_off",
  "not_invited",
] as const;

const CAUSES = ["locked", "removed", "playing_elsewhere", "slow.too_many", "slow.too_many_offers"] as const;

/** The server's own words are English, so the common refusals are said in the player's language. */
export function explain({
  code,
  message,
  reason,
}: {
  code: string;
  message: string;
  reason?: Reason | null;
}): string {
  const moderated = moderationText(code, reason);
  if (moderated) return moderated;
  const cause = CAUSES.find((each) => each === reason?.key);
  if (cause) return t(`error.${cause}`, reason?.values);
  // Its words for these name the cause, which is worth keeping where they can be read.
  if (language.peek() === "en" && (code === "rate_limited" || code === "room_full")) return message;
  const known = TRANSLATED.find((each) => each === code);
  return known ? t(`error.${known}`) : refusalText({ message, reason });
}

export function inWords(news: News): string {
  switch (news.kind) {
    case "refused":
      return news.error.ref === SET_AUTO_REF && news.error.code === "illegal_move"
        ? t("error.too_soon")
        : explain(news.error);
    case "new_host":
      return t("news.new_host", { name: playerName(news.name) });
    case "replaced":
    case "arrived":
      return t(`news.${news.kind}`, { names: formatList(news.names.map(playerName)) });
    default:
      return t(`news.${news.kind}`);
  }
}
