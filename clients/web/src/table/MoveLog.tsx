import { useMemo } from "preact/hooks";
import { SeatBadge, seatNames } from "../boards";
import type { GameEvent, State } from "../protocol";
import { t } from "./text";
import { clause } from "./words";

const OPENERS: GameEvent["type"][] = [
  "started",
  "rolled",
  "timed_out",
  "left",
  "paused",
  "unpaused",
  "last_lap",
  "time_up",
];

/** Where each line of the log starts: a roll with all that came of it, or a change at the table. */
function lineStarts(events: GameEvent[]): number[] {
  const begun = events.findIndex(({ type }) => type === "started");
  return events.flatMap(({ type }, index) => {
    const rolledForThem = type === "rolled" && events[index - 1]?.type === "timed_out";
    return index >= begun && OPENERS.includes(type) && !rolledForThem ? [index] : [];
  });
}

/** The newest line comes first. */
export function MoveLog({ state, events, limit }: { state: State; events: GameEvent[]; limit?: number }) {
  const starts = lineStarts(events);
  const lines = starts.map((start, line) => ({ start, end: starts[line + 1] })).reverse();
  if (lines.length === 0) return <p class="move-log small">{t("no_moves")}</p>;
  return (
    <ol class="move-log plain-list" reversed>
      {lines.slice(0, limit).map(({ start, end }) => (
        <Line key={start} state={state} events={events.slice(start, end)} />
      ))}
    </ol>
  );
}

function Line({ state, events }: { state: State; events: GameEvent[] }) {
  const [first] = events;
  const seat = first && "seat" in first ? first.seat : null;
  const name = seat === null ? "" : seatNames(state)[seat];
  const die = events.find((event) => event.type === "rolled")?.die;
  const clauses = events
    .map((event) => clause(state, event, seat))
    .filter(Boolean)
    .join(" · ");
  return useMemo(
    () => (
      <li>
        {seat !== null && <SeatBadge setup={state} seat={seat} />}
        <span>
          <b>
            <bdi>{name}</bdi>
          </b>{" "}
          {die && <span class="sr-only">{t("log.rolled")} </span>}
          {die && <span class="log-die">{die}</span>} {clauses}
        </span>
      </li>
    ),
    [seat, name, die, clauses],
  );
}
