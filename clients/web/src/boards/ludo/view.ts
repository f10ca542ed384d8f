import type { Move, Setup } from "../../protocol";
import type { Point } from "../plane";
import { type BoardView, type Phrase, tokensOf } from "../view";
import { corner, ludoDrawing } from "./drawing";
import { gridOf, spotOf, teamOf, yardPoint } from "./grid";
import { blockades, marked, onRing, threats } from "./threats";

function where(setup: Setup, progress: number): Phrase {
  const { column, home } = gridOf(setup);
  const count = home - progress;
  if (progress < 0) return ["at.yard"];
  if (progress === home) return ["at.home"];
  if (progress >= column) return ["at.column", { count }];
  if (progress === 0) return ["at.own_start"];
  return [marked(setup, progress) ? "at.safe_step" : "at.step", { count }];
}

function purpose(setup: Setup, from: number, { to }: Move, escapes: boolean): Phrase {
  if (from < 0) return ["move.out"];
  if (to === gridOf(setup).home) return ["move.home"];
  const safe = onRing(setup, from) && (!onRing(setup, to) || marked(setup, to));
  if (safe) return ["move.safe"];
  return escapes ? ["move.escape"] : ["move.ahead", { count: to - from }];
}

/** On the cross, the middle of the yard's top or bottom edge. On six arms, by the wedge's outer edge. */
function yardEdge(setup: Setup, seat: number): Point {
  const grid = gridOf(setup);
  const { x, y } = yardPoint(grid, corner(setup, seat, null));
  if (grid.arms === 4) return { x, y: y + Math.sign(y) * 272 };
  return Math.abs(x) < 1 ? { x, y: Math.sign(y) * 846 } : { x: Math.sign(x) * 725, y: Math.sign(y) * 560 };
}

export const ludoView: BoardView = {
  ...ludoDrawing,
  corner,
  yardEdge,
  walls: (setup, viewer, positions) =>
    blockades(setup, positions).map(({ seat, progress }) =>
      spotOf(setup, corner(setup, seat, viewer), 0, progress),
    ),
  where,
  purpose,
  threats,
  team: teamOf,
  progress: (setup, place) => (place + 1) / (gridOf(setup).home + 1),
  standing(setup, place) {
    const tokens = tokensOf(place);
    const home = tokens.filter((progress) => progress === gridOf(setup).home).length;
    const count = tokens.reduce((steps, progress) => steps + gridOf(setup).home - progress, 0);
    return home ? ["standing.home", { home, tokens: tokens.length }] : ["standing.to_go", { count }];
  },
};
