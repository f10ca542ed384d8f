import type { Place, Setup } from "../../protocol";
import { type BoardView, type Phrase, tokensOf } from "../view";
import { Art } from "./Art";
import { BOX, colourOf, cornerOf, GEOMETRY, spotOf, starsOf } from "./grid";
import "./ludo.css";

function corner(setup: Setup, seat: number, viewer: number | null): number {
  return cornerOf(setup, colourOf(setup, seat), viewer);
}

/** Whether the square is drawn as a start or a star. The board looks the same from every start. */
function marked(setup: Setup, progress: number): boolean {
  return [...GEOMETRY.starts, ...starsOf(setup)].includes(progress);
}

function where(setup: Setup, progress: number): Phrase {
  if (progress < 0) return ["at.yard"];
  if (progress === GEOMETRY.home) return ["at.home"];
  if (progress >= GEOMETRY.column) return ["at.column", { count: GEOMETRY.home - progress }];
  if (progress === 0) return ["at.own_start"];
  return [marked(setup, progress) ? "at.safe_step" : "at.step", { step: progress }];
}

function walls(setup: Setup, viewer: number | null, positions: Place[]) {
  if (!setup.options.blockades) return [];
  return positions.flatMap((place, seat) =>
    tokensOf(place)
      .filter((progress, token, all) => all.indexOf(progress) < token)
      .filter((progress) => progress >= 0 && progress < GEOMETRY.column && !marked(setup, progress))
      .map((progress) => spotOf(setup, corner(setup, seat, viewer), 0, progress)),
  );
}

export const ludoView: BoardView = {
  box: BOX,
  tokenSize: 118,
  Art,
  colour: colourOf,
  corner,
  spot: (setup, viewer, seat, token, place) => spotOf(setup, corner(setup, seat, viewer), token, place),
  walls,
  where,
  standing(_, place) {
    const tokens = tokensOf(place);
    const home = tokens.filter((progress) => progress === GEOMETRY.home).length;
    return ["standing.home", { home, tokens: tokens.length }];
  },
};
