import { SeatBadge } from "../boards";
import type { GameEvent, State } from "../protocol";
import { t } from "./text";
import { tell } from "./words";

const OPENERS: GameEvent["type"][] = ["started", "rolled", "timed_out", "left", "paused", "unpaused"];

/** Where each line of the log starts: a roll with all that came of it, or a change at the table. */
function lineStarts(events: GameEvent[]): number[] {
  const begun = Math.max(
    0,
    events.findIndex(({ type }) => type === "started"),
  );
  return events.flatMap(({ type }, index) =>
    index >= begun && OPENERS.includes(type) && events[index - 1]?.type !== "timed_out" ? [index] : [],
  );
}

/** The newest line comes first. */
export function MoveLog({ state, events, limit }: { state: State; events: GameEvent[]; limit?: number }) {
  const starts = lineStarts(events);
  const lines = starts.map((start, line) => ({ start, end: starts[line + 1] })).reverse();
  if (lines.length === 0) return <p class="move-log small">{t("no_moves")}</p>;
  return (
    <ol class="move-log plain-list" reversed>
      {lines.slice(0, limit).map(({ start, end }) => {
        const told = events.slice(start, end);
        const first = told[0];
        return (
          <li key={start}>
            {first && "seat" in first && <SeatBadge setup={state} seat={first.seat} />}
            <span>{told.map((event) => tell(state, event)).join(" ")}</span>
          </li>
        );
      })}
    </ol>
  );
}
