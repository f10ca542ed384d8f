/** Where each token of a position stands, and how large. */

import type { Move, Place, Setup } from "../protocol";
import { DRAWINGS } from "./drawings";
import { distance, offset, type Point } from "./plane";
import { CELL, type Spot, tokensOf } from "./view";

export interface Piece {
  seat: number;
  token: number;
  place: number;
}

export interface Disc extends Point {
  radius: number;
}

export interface Placed extends Piece, Disc {
  scale: number;
  /** One seat's tokens on one square are a pile. This is its size on the front token, and 0 on those behind. */
  pile: number;
  /** What a tap on it does. Tokens in a pile are interchangeable, so all have the front one's move. */
  move?: Move;
}

export interface Offer {
  seat: number;
  moves: Move[];
}

/** How far each token of a pile peeps out from behind the one before. */
const PEEP = 0.1 * CELL;

/** Piles stand in a circle that fits the square whichever way it is turned. */
function share(spot: Spot, index: number, count: number): Point & { scale: number } {
  const scale = spot.scale ?? 1;
  if (count === 1) return { x: spot.x, y: spot.y, scale };
  const [reach, shrink] = count === 2 ? [24, 0.76] : count <= 4 ? [30, 0.62] : [33, 0.5];
  const angle = Math.PI / 2 + ((index + 0.5) / count) * 2 * Math.PI;
  return { ...offset(spot, angle, reach, 0), scale: scale * shrink };
}

export interface Circumstances {
  /** A token on its way, which joins others only when it arrives. */
  travelling?: (piece: Piece) => boolean;
  offer?: Offer;
}

export function placeTokens(
  setup: Setup,
  viewer: number | null,
  positions: Place[],
  { travelling, offer }: Circumstances = {},
): Placed[] {
  const view = DRAWINGS[setup.game];
  const all = positions.flatMap((places, seat) =>
    tokensOf(places).map((place, token) => ({
      piece: { seat, token, place },
      spot: view.spot(setup, viewer, seat, token, place),
    })),
  );
  const resting = all.filter(({ piece }) => !travelling?.(piece));
  return all.map((each) => {
    const { piece, spot } = each;
    const sharing = resting.includes(each)
      ? resting.filter((other) => distance(other.spot, spot) < 1)
      : [each];
    const seats = [...new Set(sharing.map((other) => other.piece.seat))];
    const pile = sharing.filter((other) => other.piece.seat === piece.seat);
    const depth = pile.indexOf(each);
    const { x, y, scale } = share(spot, seats.indexOf(piece.seat), seats.length);
    const step = spot.spread ?? { x: PEEP * scale, y: (-PEEP * scale) / 3 };
    const along = depth - (pile.length - 1) / 2;
    const moves = piece.seat === offer?.seat ? offer.moves : [];
    return {
      ...piece,
      x: x + along * step.x,
      y: y + along * step.y,
      scale,
      radius: (scale * view.tokenSize) / 2,
      pile: spot.spread ? 1 : depth ? 0 : pile.length,
      move: moves.find(({ token }) => pile.some((other) => other.piece.token === token)),
    };
  });
}
