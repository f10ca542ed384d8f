/** What `dicehall_engine.review` says about a finished match. */

import type { GameEvent, Move, Place, Setup, Turn } from "../protocol";
import type { JudgedMove } from "../puzzles/puzzle";

/** The opening, or one decision. `positions`, `turn` and `chances` are those after it. */
export interface Step {
  seat: number | null;
  die: number | null;
  events: GameEvent[];
  positions: Place[];
  turn: Omit<Turn, "id" | "deadline"> | null;
  chances: number[] | null;
}

/** How one seat's chance went from `start` to `result`: the other three parts add up to the difference. */
export interface Split {
  start: number;
  luck: number;
  choices: number;
  others: number;
  result: number;
  decisions: number;
  agreed: number;
  /** Choices that auto-play made for this seat. Their effect is part of `others`. */
  auto_played: number;
}

export interface CostlyMove {
  step: number;
  seat: number;
  die: number;
  cost: number;
  played: Move & { chance: number };
  best: Move & { chance: number };
  /** Every move that was on offer. A server of an earlier release leaves it out. */
  moves?: JudgedMove[];
}

export interface Review extends Setup {
  ranks: number[] | null;
  /** Whether the chances are solved, or Expert's estimate. */
  exact: boolean;
  steps: Step[];
  split: Split[] | null;
  costliest: CostlyMove[];
}
