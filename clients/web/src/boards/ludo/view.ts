import type { Move, Setup } from "../../protocol";
import { type BoardView, type Phrase, tokensOf } from "../view";
import { Art } from "./Art";
import { BOX, colourOf, cornerOf, GEOMETRY, spotOf } from "./grid";
import { blockades, marked, onRing, teamOf, threats } from "./threats";
import "./ludo.css";

function corner(setup: Setup, seat: number, viewer: number | null): number {
  return cornerOf(setup, colourOf(setup, seat), viewer);
}

function where(setup: Setup, progress: number): Phrase {
  const count = GEOMETRY.home - progress;
  if (progress < 0) return ["at.yard"];
  if (progress === GEOMETRY.home) return ["at.home"];
  if (progress >= GEOMETRY.column) return ["at.column", { count }];
  if (progress === 0) return ["at.own_start"];
  return [marked(setup, progress) ? "at.safe_step" : "at.step", { count }];
}

function purpose(setup: Setup, from: number, { to }: Move, escapes: boolean): Phrase {
  if (from < 0) return ["move.out"];
  if (to === GEOMETRY.home) return ["move.home"];
  const safe = onRing(from) && (!onRing(to) || marked(setup, to));
  if (safe) return ["move.safe"];
  return escapes ? ["move.escape"] : ["move.ahead", { count: to - from }];
}

export const ludoView: BoardView = {
  box: BOX,
  tokenSize: 104,
  Art,
  colour: colourOf,
  corner,
  spot: (setup, viewer, seat, token, place) => spotOf(setup, corner(setup, seat, viewer), token, place),
  walls: (setup, viewer, positions) =>
    blockades(setup, positions).map(({ seat, progress }) =>
      spotOf(setup, corner(setup, seat, viewer), 0, progress),
    ),
  where,
  purpose,
  threats,
  team: teamOf,
  progress: (_, place) => (place + 1) / (GEOMETRY.home + 1),
  standing(_, place) {
    const tokens = tokensOf(place);
    const home = tokens.filter((progress) => progress === GEOMETRY.home).length;
    const count = tokens.reduce((steps, progress) => steps + GEOMETRY.home - progress, 0);
    return home ? ["standing.home", { home, tokens: tokens.length }] : ["standing.to_go", { count }];
  },
};
