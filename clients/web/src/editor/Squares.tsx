/** A button over each square. One is in the tab order, and the arrow keys move between them. */

import { useRef, useState } from "preact/hooks";
import { clamp, range } from "../boards/plane";
import { BOX, cellOf, SIDE, SIZE, squareAt } from "../boards/snakes/grid";
import type { Jump } from "../protocol";
import { t } from "./text";
import { jumpName } from "./words";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-SIZE, 0],
  End: [SIZE, 0],
};

const PLACE = {
  left: `${(-BOX.x / BOX.width) * 100}%`,
  top: `${(-BOX.y / BOX.height) * 100}%`,
  width: `${(SIDE / BOX.width) * 100}%`,
};

interface SquaresProps {
  jumps: Jump[];
  /** Where the jump being drawn starts. */
  start: number | null;
  /** The square that the engine objects to. */
  faulty?: number | null;
  onChoose: (square: number) => void;
  onCancel: () => void;
  onRemove: (jump: Jump) => void;
}

export function Squares({ jumps, start, faulty, onChoose, onCancel, onRemove }: SquaresProps) {
  const grid = useRef<HTMLFieldSetElement>(null);
  const [current, setCurrent] = useState(1);
  const touching = (square: number) =>
    jumps.find(([from]) => from === square) ?? jumps.find(([, to]) => to === square);

  function press(event: KeyboardEvent, square: number): void {
    const [arrow, jump] = [ARROWS[event.key], touching(square)];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const { x, y } = cellOf(square);
      const next = squareAt({ x: clamp(x + arrow[0], 0, SIZE - 1), y: clamp(y + arrow[1], 0, SIZE - 1) });
      grid.current?.querySelector<HTMLElement>(`[value="${next}"]`)?.focus();
    } else if (event.key === "Escape") onCancel();
    else if (jump && (event.key === "Delete" || event.key === "Backspace")) onRemove(jump);
    else return;
    event.preventDefault();
  }

  return (
    <fieldset
      ref={grid}
      class="editor-squares"
      style={PLACE}
      aria-label={t("squares")}
      aria-describedby="editor-keys"
    >
      {range(SIZE * SIZE).map((index) => {
        const square = squareAt({ x: index % SIZE, y: Math.floor(index / SIZE) });
        const jump = touching(square);
        return (
          <button
            key={square}
            type="button"
            value={square}
            class={square === faulty ? "faulty" : undefined}
            tabIndex={square === current ? 0 : -1}
            aria-label={t("square", { square }) + (jump ? `: ${jumpName(jump)}` : "")}
            aria-pressed={square === start}
            onFocus={() => setCurrent(square)}
            onClick={() => onChoose(square)}
            onKeyDown={(event) => press(event, square)}
          />
        );
      })}
    </fieldset>
  );
}
