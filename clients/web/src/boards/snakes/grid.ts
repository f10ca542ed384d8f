/** Where the squares of Snakes and Ladders lie. */

import { gameInfo } from "../../app/games";
import type { Jump, Setup } from "../../protocol";
import type { Point } from "../plane";
import { CELL } from "../view";

const { size, boards } = gameInfo("snakes").geometry;

export const SIZE = size;
export const GOAL = SIZE * SIZE;
export const SIDE = SIZE * CELL;
export const RIM = 15;
const MARGIN = RIM + 7;
const PORCH = 76;
/** How far apart tokens wait on the porch. */
export const PORCH_STEP = 68;
export const BOX = { x: -MARGIN, y: -MARGIN, width: SIDE + 2 * MARGIN, height: SIDE + 2 * MARGIN + PORCH };

/** The column and row of a square, counted from the top left. */
export function cellOf(square: number): Point {
  const row = Math.floor((square - 1) / SIZE);
  const along = (square - 1) % SIZE;
  return { x: row % 2 ? SIZE - 1 - along : along, y: SIZE - 1 - row };
}

export function squareAt({ x, y }: Point): number {
  const row = SIZE - 1 - y;
  return row * SIZE + (row % 2 ? SIZE - x : x + 1);
}

export function centre(square: number): Point {
  const { x, y } = cellOf(square);
  return { x: (x + 0.5) * CELL, y: (y + 0.5) * CELL };
}

/** Where things stand on a square: low, to leave its number clear. */
export function anchor(square: number): Point {
  const { x, y } = centre(square);
  return { x: x + 13, y: y + 13 };
}

/** The middle of a square's number. It keeps off the rounded corner where a row starts on the left. */
export function numberPoint(square: number): Point {
  const { x, y } = centre(square);
  return { x: x - (square === GOAL ? 0 : square % (2 * SIZE) === 1 ? 19 : 25), y: y - 27 };
}

/** A link can name anything, and is drawn before the engine has judged it. */
function drawable(jumps: Jump[]): Jump[] {
  const onBoard = jumps.filter((jump) => jump.every((square) => square >= 1 && square <= GOAL));
  return [...new Map(onBoard.map((jump) => [jump.join(), jump])).values()].slice(0, GOAL);
}

export function jumpsOf({ options }: Pick<Setup, "options">): Jump[] {
  if (Array.isArray(options.jumps)) return drawable(options.jumps);
  const board = boards[String(options.board ?? gameInfo("snakes").options.board?.default)];
  return board ? [...board.ladders, ...board.snakes] : [];
}
