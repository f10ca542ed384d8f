import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board, boardRatio, Die, describePosition, seatColourName } from "../boards";
import type { Move } from "../protocol";
import { Choices, choicesOf, JudgedMoves } from "./MoveList";
import { isBest, type Puzzle, setupOf } from "./puzzle";
import { t } from "./text";

interface PuzzleProps {
  puzzle: Puzzle;
  /** The token chosen, once there is one. */
  picked: number | undefined;
  onPick: (token: number) => void;
  /** Shown with the answer: the way on. */
  next: ComponentChildren;
  children?: ComponentChildren;
}

/** Give it a key for each puzzle. */
export function PuzzleView({ puzzle, picked, onPick, next, children }: PuzzleProps) {
  const { positions, seat, die } = puzzle;
  const setup = setupOf(puzzle);
  const names = positions.map((_, each) => seatColourName(setup, each));
  const turn = useMemo(() => ({ seat, moves: choicesOf(puzzle) }), [puzzle]);
  const [pointed, setPointed] = useState<Move | null>(null);
  const open = picked === undefined;

  // The button that was pressed is gone, and the heading says what happened.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: open });
  }, [open]);

  return (
    <div class="puzzle">
      <div class="puzzle-felt baize">
        <div class="puzzle-board" style={{ "--ratio": boardRatio(setup) }}>
          <Board
            {...{ setup, positions, names, turn }}
            viewer={seat}
            onPick={open ? onPick : undefined}
            preview={turn}
            pointed={open ? pointed : puzzle.moves[0]}
          />
        </div>
      </div>
      <section class="card stack">
        <div class="puzzle-prompt">
          <Die face={die} />
          <h2 ref={heading} tabIndex={-1}>
            {open
              ? t("prompt", { colour: names[seat] ?? "", die })
              : t(isBest(puzzle, picked) ? "right" : "wrong", { token: (puzzle.moves[0]?.token ?? 0) + 1 })}
          </h2>
        </div>
        <p class="sr-only">{describePosition(setup, names, positions)}</p>
        {open ? (
          <Choices {...{ puzzle, names, onPick }} onPoint={setPointed} />
        ) : (
          <>
            <JudgedMoves {...{ puzzle, names, picked }} />
            {next}
          </>
        )}
        {children}
      </section>
    </div>
  );
}
