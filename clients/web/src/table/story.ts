/** A match as it unfolds on screen: drives the stage, and keeps the events that the log tells. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Stage } from "../boards";
import type { GameEvent, State } from "../protocol";
import type { TableProps } from "./props";

interface Chapter {
  seq: number;
  state: State;
  events: GameEvent[];
}

/** Gives the events that have been shown so far, so that the log never tells of a move before the board does. */
export function useStory(props: TableProps, stage: Stage): GameEvent[] {
  const [past, setPast] = useState({ seq: -1, events: [] as GameEvent[] });
  const [chapters, setChapters] = useState<Chapter[]>([]);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    let beginning = 0;
    function begin(state: State): void {
      const own = ++beginning;
      stage.show(state, null, latest.current.mine);
      setChapters([]);
      setPast({ seq: -1, events: [] });
      latest.current.history?.().then(
        (record) => {
          if (own !== beginning) return;
          setPast(record);
          // A snapshot does not say what the die last showed.
          const roll = record.events.findLast((event) => event.type === "rolled");
          const die = stage.die.peek();
          if (roll && die.seat === null) stage.die.value = { ...die, seat: roll.seat, face: roll.die };
        },
        // Without its history the log starts from here.
        () => {},
      );
    }

    const opening = props.feed.view.peek();
    if (opening) begin(opening.state);
    const stop = props.feed.follow(({ seq, state }, events) => {
      if (!events) return begin(state);
      stage.show(state, events, latest.current.mine);
      setChapters((earlier) => [...earlier, { seq, state, events }]);
    });
    return () => {
      beginning++;
      stop();
      stage.finish();
    };
  }, [props.feed, stage]);

  const settled = stage.settled.value;
  const shown = chapters.slice(0, chapters.findLastIndex(({ state }) => state === settled) + 1);
  return [...past.events, ...shown.flatMap(({ seq, events }) => (seq > past.seq ? events : []))];
}
