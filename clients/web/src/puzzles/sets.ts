/** The mined puzzles, as `dicehall puzzles` writes them. */

import type { Place } from "../protocol";
import mined from "./mined.json";
import type { MistakeKind, Puzzle } from "./puzzle";

type PackedMove = [number, number, boolean, number, number, number, MistakeKind | null];
type Packed = [positions: Place[], seat: number, die: number, moves: PackedMove[]];

const SETS = mined.sets as unknown as Packed[][];

export function puzzlesOn(day: number): Puzzle[] {
  return (SETS[day % SETS.length] ?? []).map(([positions, seat, die, moves]) => ({
    players: positions.length,
    options: {},
    positions,
    seat,
    die,
    moves: moves.map(([token, to, captures, chance, risk, threat, kind]) => ({
      token,
      to,
      captures,
      chance,
      risk,
      threat,
      kind,
    })),
  }));
}
