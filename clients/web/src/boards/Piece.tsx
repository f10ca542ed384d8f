/** One token on a board. While it can be picked it is a button. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Move, Setup } from "../protocol";
import type { Journey } from "./beats";
import { animateJourney, pose } from "./motion";
import type { Placed } from "./placement";
import { Token } from "./Token";
import { seatColour } from "./views";
import { describeMove } from "./words";

interface PieceProps {
  setup: Setup;
  viewer: number | null;
  piece: Placed;
  look?: string;
  trip?: { journey?: Journey; ms: number };
  /** The move that it could make. */
  move?: Move;
  /** Its seat is to roll. */
  waiting: boolean;
  onPick?: (token: number) => void;
  onPoint: (token: number | null) => void;
}

export function Piece({ setup, viewer, piece, look, trip, move, waiting, onPick, onPoint }: PieceProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!trip?.journey || !element.current) return;
    const animation = animateJourney(element.current, setup, viewer, trip.journey, trip.ms);
    return () => animation.cancel();
  }, [trip]);

  const { seat, token, place } = piece;
  const colour = seatColour(setup, seat);
  const layer = Math.round(piece.y / 10) + (trip ? 900 : move ? 600 : 200);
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
      {move && (
        <span class="piece-number" aria-hidden="true">
          {token + 1}
        </span>
      )}
      {move && onPick && (
        <button
          type="button"
          class="pick"
          aria-label={describeMove(setup, place, move)}
          onClick={() => onPick(token)}
          onFocus={() => onPoint(token)}
          onBlur={() => onPoint(null)}
          onPointerEnter={() => onPoint(token)}
          onPointerLeave={() => onPoint(null)}
        />
      )}
    </div>
  );
}
