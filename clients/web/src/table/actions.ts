/** Rolling and moving, by pointer or by key. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { shortcuts } from "../app/settings";
import type { State } from "../protocol";
import type { Scene } from "./props";
import type { Update } from "./timeline";
import { serverRolls } from "./words";

const DOUBLE_CLICK = 2;

export interface Actions {
  /** These two are there only while this device may do them. */
  roll?: () => void;
  pick?: (token: number) => void;
  /** A press of Roll, whenever it comes. One that is early for another try at a 6 is kept for it. */
  tap: (event: UIEvent) => void;
}

/** While the host is away, anyone seated may get a stuck table going again. */
export function actsAsHost({ host }: State, mine: number[], away: number[]): boolean {
  return host !== null && (mine.includes(host) || (mine.length > 0 && away.includes(host)));
}

/** `ahead` holds the updates that the board has yet to show. */
export function useActions({ feed, mine, stalled, stage, state, latest }: Scene, ahead: Update[]): Actions {
  const [answered, setAnswered] = useState<number | null>(null);
  const early = useRef({ seat: -1, taps: 0 });
  useLayoutEffect(
    () =>
      feed.transport.listen((message) => {
        const refused = message.type === "error" && message.ref && message.code !== "unavailable";
        if (!refused && message.type !== "snapshot") return;
        early.current.taps = 0;
        setAnswered(null);
        if (refused) stage.finish();
      }),
    [feed, stage],
  );

  // Players may run ahead of their own animation, but never act for a seat that the table has not turned to.
  const { turn } = latest;
  const turnedTo = [state, ...ahead.map((update) => update.state)].every(
    (each) => each.turn?.seat === turn?.seat,
  );
  const ours =
    turn && turnedTo && mine.includes(turn.seat) && !stalled && !latest.paused && !serverRolls(latest);
  const open = ours && turn.id !== answered;

  function roll(): void {
    if (!turn) return;
    setAnswered(turn.id);
    stage.tumble(turn.seat);
    feed.transport.send({ type: "roll", turn: turn.id });
  }

  function pick(token: number): void {
    if (!turn?.tokens?.includes(token)) return;
    setAnswered(turn.id);
    feed.transport.send({ type: "move", turn: turn.id, token });
  }

  function tap(event: UIEvent): void {
    if (!ours || turn.action !== "roll") return;
    // The second half of a double click may spend a try, but not a bonus roll or the next player's first.
    const trying = turn.tries && early.current.seat === turn.seat;
    if (!open) early.current.taps++;
    else if (trying || event.detail !== DOUBLE_CLICK) {
      early.current = { seat: turn.seat, taps: 0 };
      roll();
    }
  }

  useLayoutEffect(() => {
    if (!ours || !turn.tries || turn.seat !== early.current.seat) early.current = { seat: -1, taps: 0 };
    else if (open && early.current.taps > 0) {
      early.current.taps--;
      roll();
    }
  }, [turn?.id, ours]);

  return {
    tap,
    roll: open && turn.action === "roll" ? roll : undefined,
    pick: open && turn.action === "move" && state.turn?.id === turn.id ? pick : undefined,
  };
}

/** On a layout with no Latin letters, a key is known by where it lies. */
function keyOf(event: KeyboardEvent): string {
  if (/^[a-z0-9 ]$/i.test(event.key)) return event.key.toLowerCase();
  return /^(?:Key|Digit)(.)$/.exec(event.code)?.[1]?.toLowerCase() ?? "";
}

export function useShortcuts({ tap, pick }: Actions, sayPosition: () => void): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !shortcuts.peek()) return;
      if (document.querySelector("dialog[open]")) return;
      const key = keyOf(event);
      const onControl = (event.target as Element).closest?.("button, a, input, summary");
      if (key === "r" || (key === " " && !onControl)) tap(event);
      else if (/^[1-4]$/.test(key)) pick?.(Number(key) - 1);
      else if (key === "p") sayPosition();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
