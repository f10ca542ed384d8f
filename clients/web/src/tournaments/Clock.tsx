import { useEffect, useState } from "preact/hooks";
import type { Tournament } from "../protocol";
import { formatMoment } from "../safety/words";
import { Icon } from "../ui";
import { tracker } from "./current";
import { t } from "./text";

const URGENT_SECONDS = 60;
const HOUR = 3600;

export function clockFace(seconds: number): string {
  const two = (part: number) => String(part).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = seconds < HOUR ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${lead}:${two(seconds % 60)}`;
}

/** Null while no clock runs or stands. */
export function secondsLeft({ until, remaining }: Pick<Tournament, "until" | "remaining">, now: number) {
  const left = remaining ?? (until === null ? null : until - now);
  return left === null ? null : Math.max(0, Math.ceil(left / 1000));
}

/** What is left of the round or the break, or the time until a scheduled start. */
export function Clock({ tournament }: { tournament: Tournament }) {
  const { phase, paused, until } = tournament;
  const [, redraw] = useState(0);
  useEffect(() => {
    if (until === null) return;
    const timer = setTimeout(() => redraw(performance.now()), Math.abs(until - tracker.now()) % 1000 || 1000);
    return () => clearTimeout(timer);
  });

  if (phase === "last_lap") {
    return (
      <p class="round-clock urgent worded">
        <b>{t("last_lap")}</b>
      </p>
    );
  }
  const left = secondsLeft(tournament, tracker.now());
  if (left === null || phase === "over") return null;
  const distant = phase === "entry" && until !== null && left >= HOUR;
  const urgent = phase === "round" && !paused && left <= URGENT_SECONDS;
  return (
    <p class={`round-clock ${urgent ? "urgent" : ""} ${distant ? "worded" : ""}`} role="timer">
      <span>{t(distant ? "clock.at" : `clock.${phase}`)} </span>
      <b>
        {paused && <Icon name="pause" />}
        {distant ? formatMoment(until) : clockFace(left)}
      </b>
    </p>
  );
}
