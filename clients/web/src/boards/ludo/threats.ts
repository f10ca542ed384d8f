/** Who stands within a roll of whom. It only feeds words and marks: what is legal comes from the engine. */

import type { Place, Setup } from "../../protocol";
import { range } from "../plane";
import { type Threat, tokensOf } from "../view";
import { colourOf, gridOf, starsOf, teamOf } from "./grid";

const HIGHEST_ROLL = 6;

export function onRing(setup: Setup, progress: number): boolean {
  return progress >= 0 && progress < gridOf(setup).column;
}

/** Whether the square is drawn as a start or a star. The board looks the same from every start. */
export function marked(setup: Setup, progress: number): boolean {
  return [...gridOf(setup).starts, ...starsOf(setup)].includes(progress);
}

export function blockades(setup: Setup, positions: Place[]): { seat: number; progress: number }[] {
  if (!setup.options.blockades) return [];
  return positions.flatMap((place, seat) =>
    tokensOf(place)
      .filter((progress, token, all) => all.indexOf(progress) < token)
      .filter((progress) => onRing(setup, progress) && !marked(setup, progress))
      .map((progress) => ({ seat, progress })),
  );
}

export function threats(setup: Setup, positions: Place[], seat: number, progress: number): Threat[] {
  if (!onRing(setup, progress) || marked(setup, progress)) return [];
  const { ring, starts } = gridOf(setup);
  const square = (of: number, steps: number) => ((starts[colourOf(setup, of)] ?? 0) + steps) % ring;
  const walls = blockades(setup, positions);
  const barred = (rival: number, steps: number) =>
    walls.some(
      (wall) =>
        teamOf(setup, wall.seat) !== teamOf(setup, rival) &&
        square(wall.seat, wall.progress) === square(rival, steps),
    );
  return positions
    .flatMap((place, rival) =>
      teamOf(setup, rival) === teamOf(setup, seat)
        ? []
        : [...new Set(tokensOf(place))]
            .filter((from) => onRing(setup, from))
            .flatMap((from) => {
              const behind = (square(seat, progress) - square(rival, from) + ring) % ring;
              const reaches = behind > 0 && behind <= HIGHEST_ROLL && onRing(setup, from + behind);
              const open = reaches && !range(behind).some((step) => barred(rival, from + step + 1));
              return open ? [{ seat: rival, behind }] : [];
            }),
    )
    .sort((a, b) => a.behind - b.behind);
}
