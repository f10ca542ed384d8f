/** Runs what a button starts, and puts a failure into the player's words. */

import { ApiError } from "../app/api";
import { language } from "../i18n";
import { useAttempt as useExplainedAttempt } from "../ui/attempt";
import { t } from "./text";

const CODES = [
  "offline",
  "unavailable",
  "bad_token",
  "rate_limited",
  "not_enough_coins",
  "wrong_code",
  "email_in_use",
  "mail_off",
  "name_removed",
  "suspended",
] as const;
const FIELDS = ["name", "email", "code", "key"] as const;

export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) {
    console.warn(error);
    return t("error.offline");
  }
  // The server's words for a limit say how long to wait, which is worth keeping where they can be read.
  if (error.code === "rate_limited" && language.peek() === "en") return error.message.replaceAll("`", "");
  const field = error.code === "bad_message" && FIELDS.find((each) => error.message.includes(`\`${each}\``));
  const known = field || CODES.find((each) => each === error.code);
  return known ? t(`error.${known}`) : error.message;
}

export const useAttempt = () => useExplainedAttempt(explain);
