/**
 * Where the squares of a Ludo board lie. It is four or six equal arms round a centre, which is the origin.
 * An arm and the yard after it make a corner, and corners count clockwise from the bottom left.
 */

import { gameInfo } from "../../app/games";
import type { LudoGeometry, Setup } from "../../protocol";
import { offset, type Point, range } from "../plane";
import { type Box, CELL, type Spot } from "../view";

export const RIM = 22;
export const MARGIN = RIM + 10;
const ARM_LENGTH = 6;

export interface Grid extends LudoGeometry {
  arms: number;
  /** From the centre to the foot of an arm. */
  hub: number;
  /** From the centre to the middle of a yard. */
  yard: number;
  /** How far a nest lies to the side of its yard's middle. */
  nest: number;
  /** The outer corners of the arms. */
  outline: Point[];
  box: Box;
}

/** In degrees, clockwise from straight down. Six arms lie so that three yards are at the top and three at the bottom. */
export function angleOf({ arms }: Pick<Grid, "arms">, corner: number): number {
  return (corner * 360) / arms + (arms > 4 ? 30 : 0);
}

/** The point `out` from the centre along a corner's arm, and `aside` clockwise of that. */
function onArm(grid: Pick<Grid, "arms">, corner: number, out: number, aside = 0): Point {
  return offset({ x: 0, y: 0 }, ((angleOf(grid, corner) + 90) * Math.PI) / 180, out, aside);
}

function laidOut(geometry: LudoGeometry, yard: number, nest: number): Grid {
  const arms = geometry.colours.length;
  const hub = (1.5 * CELL) / Math.tan(Math.PI / arms);
  const outline = range(arms).flatMap((corner) =>
    [-1.5, 1.5].map((side) => onArm({ arms }, corner, hub + ARM_LENGTH * CELL, side * CELL)),
  );
  const reach = (axis: keyof Point) => Math.round(Math.max(...outline.map((point) => point[axis]))) + MARGIN;
  const box = { x: -reach("x"), y: -reach("y"), width: 2 * reach("x"), height: 2 * reach("y") };
  return { ...geometry, arms, hub, yard, nest, outline, box };
}

const { geometry } = gameInfo("ludo");
const CROSS = laidOut(geometry, 4.5 * CELL * Math.SQRT2, 98);
const SIX_ARMS = laidOut({ ...geometry, ...geometry.six_arms }, (3 + 2 * Math.sqrt(3)) * CELL, 58);

export function gridOf({ players }: Setup): Grid {
  return players in SIX_ARMS.seat_colours ? SIX_ARMS : CROSS;
}

export function colourOf(setup: Setup, seat: number): number {
  return gridOf(setup).seat_colours[setup.players]?.[seat] ?? seat;
}

export function cornerOf(setup: Setup, colour: number, viewer: number | null): number {
  const { arms } = gridOf(setup);
  return (colour - colourOf(setup, viewer ?? 0) + arms) % arms;
}

/** The ring from one colour's start to the next one's: arms passed, rows from the hub, and the lane. */
const LEG = [
  ...[4, 3, 2, 1, 0].map((row) => [0, row, 1]),
  ...range(ARM_LENGTH).map((row) => [1, row, -1]),
  [1, 5, 0],
  [1, 5, 1],
] as [number, number, number][];

/** The square that is `steps` round the ring from the start of the colour in `corner`. */
export function ringPoint(grid: Grid, corner: number, steps: number): Point & { corner: number } {
  const [passed, row, lane] = LEG[steps % LEG.length] as (typeof LEG)[number];
  const arm = corner + Math.floor(steps / LEG.length) + passed;
  return { ...onArm(grid, arm, grid.hub + (row + 0.5) * CELL, lane * CELL), corner: arm };
}

export function columnPoint(grid: Grid, corner: number, progress: number): Point {
  return onArm(grid, corner, grid.hub + (grid.home - progress - 0.5) * CELL);
}

export function yardPoint(grid: Grid, corner: number): Point {
  return onArm(grid, corner + 0.5, grid.yard);
}

export function tokenCount(setup: Setup): number {
  return Number(setup.options.tokens ?? gameInfo("ludo").options.tokens?.default);
}

/** The nests of a yard, in reading order however the board is turned. */
export function nestPoint(grid: Grid, corner: number, token: number, count: number): Point {
  const { x, y } = yardPoint(grid, corner);
  const alone = count % 2 === 1 && token === count - 1;
  return {
    x: x + (alone ? 0 : token % 2 ? grid.nest : -grid.nest),
    y: y + (count <= 2 ? 0 : token < 2 ? -grid.nest : grid.nest),
  };
}

export function spotOf(setup: Setup, corner: number, token: number, progress: number): Spot {
  const grid = gridOf(setup);
  if (progress < 0) {
    return { ...nestPoint(grid, corner, token, tokenCount(setup)), scale: grid === CROSS ? 1.5 : 1.1 };
  }
  if (progress < grid.column) return ringPoint(grid, corner, progress);
  if (progress < grid.home) return columnPoint(grid, corner, progress);
  // The row runs rightwards or downwards, whichever way its arm points.
  const { x, y } = onArm(grid, corner, 0, 50);
  const way = x + y < 0 ? -1 : 1;
  return { ...columnPoint(grid, corner, progress), scale: 0.74, spread: { x: x * way, y: y * way } };
}

export function starsOf(setup: Setup): number[] {
  return setup.options.safe_stars === false ? [] : gridOf(setup).stars;
}

/** Teams sit evenly round the table: pairs opposite, threes on alternate seats. */
export function teamOf({ players, options }: Setup, seat: number): number {
  return options.teams === true ? seat % (players / Number(options.team_size ?? 2)) : seat;
}
