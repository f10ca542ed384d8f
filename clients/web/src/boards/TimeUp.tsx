import type { GameEvent } from "../protocol";
import { t } from "./text";

export const ranOutOfTime = (events: GameEvent[]) => events.some(({ type }) => type === "time_up");

/** Says why a match that nobody finished has a result. */
export function TimeUp({ events }: { events: GameEvent[] }) {
  return ranOutOfTime(events) ? <p class="time-up small">{t("event.time_up")}</p> : null;
}
