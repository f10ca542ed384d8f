/** A position as shapes. The board draws these and a tap is tested against them, so the two cannot disagree. */

import type { Move, Place, Setup, Turn } from "../protocol";
import { type Circumstances, type Disc, type Offer, type Placed, placeTokens } from "./placement";
import { distance, type Point } from "./plane";
import { CELL, tokensOf } from "./view";
import { VIEWS } from "./views";

/** Where a move would end. */
export interface Landing extends Disc {
  move: Move;
  /** The squares from the token's own to this one. */
  way: Point[];
}

export interface Shapes {
  pieces: Placed[];
  landings: Landing[];
}

const LANDING_RADIUS = 0.42 * CELL;

/** The turn's moves, with the seat whose tokens would make them. That is a teammate's while a partner plays for them. */
export function offerOf(turn?: Pick<Turn, "seat" | "moves" | "for_seat"> | null): Offer | undefined {
  return turn?.moves && { seat: turn.for_seat ?? turn.seat, moves: turn.moves };
}

/** Moves of tokens that stand on the same place come to the same thing, and count once. */
export function distinctMoves(places: Place, moves: Move[]): Move[] {
  const from = ({ token }: Move) => tokensOf(places)[token];
  return moves.filter((move) => moves.find((other) => from(other) === from(move)) === move);
}

export function shapesOf(
  setup: Setup,
  viewer: number | null,
  positions: Place[],
  circumstances: Circumstances = {},
): Shapes {
  const pieces = placeTokens(setup, viewer, positions, circumstances);
  const { offer } = circumstances;
  if (!offer) return { pieces, landings: [] };
  const places = positions[offer.seat] ?? [];
  const landings = distinctMoves(places, offer.moves).map((move) => {
    const spot = (place: number) => VIEWS[setup.game].spot(setup, viewer, offer.seat, move.token, place);
    const from = tokensOf(places)[move.token] ?? move.to;
    const way = from < 0 ? [] : Array.from({ length: move.to - from + 1 }, (_, step) => spot(from + step));
    const { x, y } = spot(move.to);
    return { move, way, x, y, radius: LANDING_RADIUS };
  });
  return { pieces, landings };
}

/** The move that a tap points at. Tokens lie over landing rings, and one that cannot move swallows the tap. */
export function moveAt({ pieces, landings }: Shapes, tap: Point): Move | undefined {
  // Where discs overlap, a small one must not take the taps that are well inside a large one.
  const under = <Shape extends Disc>(shapes: Shape[]) =>
    shapes
      .filter((shape) => distance(shape, tap) <= shape.radius)
      .sort((a, b) => distance(a, tap) / a.radius - distance(b, tap) / b.radius)[0];
  const clear = landings.filter((ring) => pieces.every((piece) => distance(piece, ring) > ring.radius));
  return (under(pieces) ?? under(clear))?.move;
}
