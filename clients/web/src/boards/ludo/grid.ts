/** Where the squares of the Ludo cross lie. The origin is the board's centre; a corner is 0 at the bottom left. */

import { gameInfo } from "../../app/games";
import type { Setup } from "../../protocol";
import type { Point } from "../plane";
import { CELL, type Spot } from "../view";

export const GEOMETRY = gameInfo("ludo").geometry;
export const CORNERS = GEOMETRY.colours.length;
export const RIM = 22;
const REACH = 7.5 * CELL + RIM + 10;
export const BOX = { x: -REACH, y: -REACH, width: 2 * REACH, height: 2 * REACH };
export const YARD = { x: -4.5 * CELL, y: 4.5 * CELL };

/** The ring from the bottom-left colour's start to the next colour's, in squares. */
const QUARTER = [
  ...[6, 5, 4, 3, 2].map((y) => ({ x: -1, y })),
  ...[-2, -3, -4, -5, -6, -7].map((x) => ({ x, y: 1 })),
  { x: -7, y: 0 },
  { x: -7, y: -1 },
];

export function turned({ x, y }: Point, corner: number): Point {
  return corner % CORNERS ? turned({ x: -y, y: x }, corner - 1) : { x, y };
}

export function colourOf(setup: Setup, seat: number): number {
  return GEOMETRY.seat_colours[setup.players]?.[seat] ?? seat;
}

export function cornerOf(setup: Setup, colour: number, viewer: number | null): number {
  return (colour - colourOf(setup, viewer ?? 0) + CORNERS) % CORNERS;
}

/** The square that is `steps` round the ring from the start of the colour in `corner`. */
export function ringPoint(corner: number, steps: number): Point {
  const { x, y } = QUARTER[steps % QUARTER.length] as Point;
  return turned({ x: x * CELL, y: y * CELL }, corner + Math.floor(steps / QUARTER.length));
}

export function columnPoint(corner: number, progress: number): Point {
  return turned({ x: 0, y: (GEOMETRY.home + 1 - progress) * CELL }, corner);
}

export function tokenCount(setup: Setup): number {
  return Number(setup.options.tokens ?? gameInfo("ludo").options.tokens?.default);
}

/** The nests of a yard, in reading order however the board is turned. */
export function nestPoint(corner: number, token: number, count: number): Point {
  const yard = turned(YARD, corner);
  const alone = count % 2 === 1 && token === count - 1;
  return {
    x: yard.x + (alone ? 0 : token % 2 ? 98 : -98),
    y: yard.y + (count <= 2 ? 0 : token < 2 ? -98 : 98),
  };
}

export function spotOf(setup: Setup, corner: number, token: number, progress: number): Spot {
  if (progress < 0) return { ...nestPoint(corner, token, tokenCount(setup)), scale: 1.5 };
  if (progress < GEOMETRY.column) return ringPoint(corner, progress);
  if (progress < GEOMETRY.home) return columnPoint(corner, progress);
  return {
    ...columnPoint(corner, progress),
    scale: 0.74,
    spread: corner % 2 ? { x: 0, y: 46 } : { x: 52, y: 0 },
  };
}

export function starsOf(setup: Setup): number[] {
  return setup.options.safe_stars === false ? [] : GEOMETRY.stars;
}
