/** Rolling and moving, by pointer or by key. */

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { shortcuts } from "../app/settings";
import type { Stage } from "../boards";
import type { State } from "../protocol";
import type { TableProps } from "./props";

/** Each is there only while this device may do it. */
export interface Actions {
  roll?: () => void;
  pick?: (token: number) => void;
}

/** While the host is away, anyone seated may get a stuck table going again. */
export function actsAsHost({ host }: State, mine: number[], away: number[]): boolean {
  return host !== null && (mine.includes(host) || (mine.length > 0 && away.includes(host)));
}

export function useActions({ feed, mine, stalled }: TableProps, state: State, stage: Stage): Actions {
  const [answered, setAnswered] = useState<number | null>(null);
  useEffect(
    () =>
      feed.transport.listen((message) => {
        if (message.type === "snapshot") setAnswered(null);
        if (message.type === "error" && message.ref && message.code !== "unavailable") {
          setAnswered(null);
          stage.finish();
        }
      }),
    [feed, stage],
  );

  const { turn } = state;
  if (!turn || stalled || state.paused || turn.id === answered || !mine.includes(turn.seat)) return {};
  if (turn.action === "roll") {
    return {
      roll() {
        setAnswered(turn.id);
        stage.tumble(turn.seat);
        feed.transport.send({ type: "roll", turn: turn.id });
      },
    };
  }
  return {
    pick(token) {
      if (!turn.tokens?.includes(token)) return;
      setAnswered(turn.id);
      // The token's button is about to go, and the keyboard's place with it.
      if (document.activeElement?.closest(".board")) document.getElementById("act")?.focus();
      feed.transport.send({ type: "move", turn: turn.id, token });
    },
  };
}

/** On a layout with no Latin letters, a key is known by where it lies. */
function keyOf(event: KeyboardEvent): string {
  if (/^[a-z0-9 ]$/i.test(event.key)) return event.key.toLowerCase();
  return /^(?:Key|Digit)(.)$/.exec(event.code)?.[1]?.toLowerCase() ?? "";
}

export function useShortcuts({ roll, pick }: Actions, sayPosition: () => void): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !shortcuts.peek()) return;
      if (document.querySelector("dialog[open]")) return;
      const key = keyOf(event);
      const onControl = (event.target as Element).closest?.("button, a, input, summary");
      if (key === "r" || (key === " " && !onControl)) roll?.();
      else if (/^[1-4]$/.test(key)) pick?.(Number(key) - 1);
      else if (key === "p") sayPosition();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
