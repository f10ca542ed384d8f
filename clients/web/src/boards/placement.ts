/** Where each token is drawn, once those that share a square have made room for each other. */

import type { Place, Setup } from "../protocol";
import { clamp, distance, heading, offset, type Point } from "./plane";
import { CELL, type Spot, tokensOf } from "./view";
import { VIEWS } from "./views";

export interface Piece {
  seat: number;
  token: number;
  place: number;
}

export interface Placed extends Piece, Point {
  scale: number;
}

/** How far apart tokens that can be picked are kept, so that a finger can tell them apart. */
const FINGER = 0.95 * CELL;

function fan(spot: Spot, index: number, count: number): Point & { scale: number } {
  const scale = spot.scale ?? 1;
  const middle = index - (count - 1) / 2;
  if (spot.spread) {
    return { x: spot.x + middle * spot.spread.x, y: spot.y + middle * spot.spread.y, scale: scale * 0.8 };
  }
  if (count === 1) return { x: spot.x, y: spot.y, scale };
  if (count === 2) return { x: spot.x + middle * 44, y: spot.y + middle * 8, scale: scale * 0.8 };
  const { x, y } = offset({ x: 0, y: 0 }, ((index + 0.5) / count) * 2 * Math.PI - Math.PI / 2, 1, 0);
  const [reach, shrink] = count > 4 ? [38, 0.56] : [31, 0.68];
  return { x: spot.x + x * reach, y: spot.y + y * reach * 0.7, scale: scale * shrink };
}

function keepApart(pieces: Placed[], box: { x: number; y: number; width: number; height: number }): void {
  for (let pass = 0; pass < 12; pass++) {
    for (const one of pieces) {
      for (const other of pieces) {
        const short = one === other ? 0 : FINGER - distance(one, other);
        if (short <= 0) continue;
        const angle = heading(one, other);
        Object.assign(one, offset(one, angle, -short / 2, 0));
        Object.assign(other, offset(other, angle, short / 2, 0));
      }
      one.x = clamp(one.x, box.x + CELL / 2, box.x + box.width - CELL / 2);
      one.y = clamp(one.y, box.y + CELL / 2, box.y + box.height - CELL / 2);
    }
  }
}

interface Choices {
  /** A token on its way, which joins a stack only when it arrives. */
  travelling?: (piece: Piece) => boolean;
  pickable?: (piece: Piece) => boolean;
}

export function placeTokens(
  setup: Setup,
  viewer: number | null,
  positions: Place[],
  { travelling, pickable }: Choices = {},
): Placed[] {
  const view = VIEWS[setup.game];
  const all = positions.flatMap((places, seat) =>
    tokensOf(places).map((place, token) => ({
      piece: { seat, token, place },
      spot: view.spot(setup, viewer, seat, token, place),
    })),
  );
  const resting = all.filter(({ piece }) => !travelling?.(piece));
  const placed = all.map((each) => {
    const stack = resting.includes(each)
      ? resting.filter(({ spot }) => distance(spot, each.spot) < 1)
      : [each];
    if (!pickable?.(each.piece))
      return { ...each.piece, ...fan(each.spot, stack.indexOf(each), stack.length) };
    // Those that can be picked line up at full size, in the order of their keys.
    const row = stack.filter(({ piece }) => pickable(piece));
    const { x, y } = row.length === 1 ? fan(each.spot, stack.indexOf(each), stack.length) : each.spot;
    const aside = (row.indexOf(each) - (row.length - 1) / 2) * FINGER;
    return { ...each.piece, x: x + aside, y, scale: each.spot.scale ?? 1 };
  });
  if (pickable) keepApart(placed.filter(pickable), view.box);
  return placed;
}
