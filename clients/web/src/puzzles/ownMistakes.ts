/** The costliest moves of the player's reviewed matches, kept on this device to be tried again. */

import { stored } from "../app/storage";
import type { Review } from "../replay/review";
import type { Puzzle } from "./puzzle";

export interface OwnMistake extends Puzzle {
  id: string;
  played: number;
  /** A mended one is remembered, so that opening its review again does not bring it back. */
  mended: boolean;
}

const KEPT = 100;

export const ownMistakes = stored<OwnMistake[]>(
  "puzzles.mistakes",
  1,
  [],
  (value) =>
    Array.isArray(value) &&
    value.every((each) => Array.isArray(each?.moves) && Array.isArray(each.positions)),
);

export const unmended = () => ownMistakes.value.filter(({ mended }) => !mended);

export function collectMistakes(match: string, review: Review, seats: number[]): void {
  const { players, options } = review;
  const known = ownMistakes.peek();
  const found = review.costliest.flatMap(({ step, seat, die, played, moves }) => {
    const id = `${match} ${step}`;
    const before = review.steps[step - 1];
    if (!before || !moves || !seats.includes(seat) || known.some((each) => each.id === id)) return [];
    const position = { players, options, positions: before.positions, seat: before.turn?.for_seat ?? seat };
    return [{ ...position, die, moves, id, played: played.token, mended: false }];
  });
  if (found.length) ownMistakes.value = [...found, ...known].slice(0, KEPT);
}

/** One that was missed again goes behind the others that wait. */
export function tried(mistake: OwnMistake, mended: boolean): void {
  ownMistakes.value = [...ownMistakes.peek().filter(({ id }) => id !== mistake.id), { ...mistake, mended }];
}
