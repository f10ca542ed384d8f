import { ApiError, type Reason } from "../app/api";
import { language } from "../i18n";
import { t } from "./text";

const EXPLAINED = [
  "offline",
  "unavailable",
  "rate_limited",
  "too_many_blocks",
  "suspended",
  "blocked",
] as const;

export function formatMoment(
  at: number,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
): string {
  return new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, { timeStyle: "short", ...options }).format(
    at,
  );
}

export const waitText = (until: number) =>
  t("walkouts.wait", { time: formatMoment(Math.ceil(until / 60_000) * 60_000, {}) });

/** A socket's refusal that moderation caused, in the player's language; or undefined. */
export function moderationText(code: string, reason?: Reason | null): string | undefined {
  if (reason?.key === "walkouts") return waitText(Number(reason.values.until));
  return code === "blocked" || code === "suspended" ? t(`error.${code}`) : undefined;
}

export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) return t("error.offline");
  const known = EXPLAINED.find((each) => each === error.code);
  return known ? t(`error.${known}`) : error.message.replaceAll("`", "");
}
