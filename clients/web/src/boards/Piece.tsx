/** One token on a board. While it can be picked it is a button. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Move, Setup } from "../protocol";
import type { Journey } from "./animations";
import { seatColour } from "./drawings";
import { animateJourney, pose } from "./motion";
import type { Placed } from "./placement";
import { Token } from "./Token";

interface PieceProps {
  setup: Setup;
  viewer: number | null;
  piece: Placed;
  look?: string;
  trip?: { journey?: Journey; ms: number };
  /** Its seat is to roll. */
  waiting: boolean;
  /** The words on its button; without them it cannot be picked. */
  label?: string;
  onPoint: (move: Move | null) => void;
}

export function Piece({ setup, viewer, piece, look, trip, waiting, label, onPoint }: PieceProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!trip?.journey || !element.current) return;
    const animation = animateJourney(element.current, setup, viewer, trip.journey, trip.ms);
    return () => animation.cancel();
  }, [trip]);

  const { seat, token, place, pile, move } = piece;
  const colour = seatColour(setup, seat);
  const layer = Math.round(piece.y / 10) + (trip ? 900 : move ? 600 : 200) + (pile ? 4 : 0);
  return (
    <div
      ref={element}
      class={`piece colour-${colour} ${trip ? "travelling" : move ? "movable" : waiting ? "waiting" : ""}`}
      style={{ transform: pose(setup, piece, piece.scale), zIndex: layer }}
      data-seat={seat}
      data-token={token}
      data-place={place}
    >
      <Token colour={colour} look={look} />
      {pile > 1 && (
        <span class="piece-count" aria-hidden="true">
          {`×${pile}`}
        </span>
      )}
      {move && pile > 0 && (
        <span class="piece-number" aria-hidden="true">
          {move.token + 1}
        </span>
      )}
      {move && pile > 0 && label && (
        <button
          type="button"
          class="pick"
          value={move.token}
          aria-label={label}
          onFocus={() => onPoint(move)}
          onBlur={() => onPoint(null)}
          onPointerEnter={() => onPoint(move)}
          onPointerLeave={() => onPoint(null)}
        />
      )}
    </div>
  );
}
