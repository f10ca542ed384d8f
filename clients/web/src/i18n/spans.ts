import { formatNumber } from ".";

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86_400;

/** A long time in one unit, never rounded up by more than a minute: "3 days", "47 hours", "5 minutes". */
export function timeSpan(seconds: number, unitDisplay: "long" | "narrow" = "long"): string {
  const whole = Math.max(1, Math.ceil(seconds / MINUTE)) * MINUTE;
  const [unit, size] =
    whole >= 2 * DAY || whole === DAY ? ["day", DAY] : whole >= HOUR ? ["hour", HOUR] : ["minute", MINUTE];
  return formatNumber(Math.floor(whole / size), { style: "unit", unit, unitDisplay });
}
