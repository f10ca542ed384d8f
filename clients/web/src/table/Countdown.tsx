import { useEffect, useState } from "preact/hooks";
import { announce } from "../app/announcements";
import { cue } from "../boards";
import { timeSpan } from "../i18n/spans";
import type { Scene } from "./props";
import { t } from "./text";

const URGENT_SECONDS = 5;
const MOST_SECONDS_SHOWN = 60;

/** The open turn's timer, which alone follows the server. It is `own` if it is this device's time that runs out. */
export function Countdown({ latest, now = Date.now, own }: Scene & { own: boolean }) {
  const seconds = latest.turn?.seconds ?? latest.turn_seconds;
  const deadline = latest.turn?.deadline ?? 0;
  const [, redraw] = useState(0);
  const remaining = Math.min(seconds * 1000, Math.max(0, deadline - now()));
  const left = Math.ceil(remaining / 1000);
  useEffect(() => {
    if (remaining === 0) return;
    const timer = setTimeout(() => redraw((count) => count + 1), (remaining % 1000) + 10);
    return () => clearTimeout(timer);
  });
  useEffect(() => {
    if (!own || left === 0 || left > URGENT_SECONDS || left >= seconds) return;
    cue("tick");
    if (left === URGENT_SECONDS) announce(t("seconds_left", { count: left }));
  }, [left]);

  const long = latest.slow && left > MOST_SECONDS_SHOWN;
  return (
    <span
      class={left <= URGENT_SECONDS ? "countdown urgent" : "countdown"}
      role="timer"
      aria-label={long ? t("time_left", { time: timeSpan(left) }) : t("seconds_left", { count: left })}
    >
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18" />
        <circle cx="20" cy="20" r="18" pathLength={1} stroke-dasharray={`${Math.min(1, left / seconds)} 2`} />
      </svg>
      <span class={long ? "long" : undefined}>{long ? timeSpan(left, "narrow") : left}</span>
    </span>
  );
}
