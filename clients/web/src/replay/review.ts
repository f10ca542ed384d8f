/** What `dicehall_engine.review` says about a finished match. */

import type * as wire from "../protocol";
import type { JudgedMove } from "../puzzles/puzzle";

export type { Split, Step } from "../protocol";

export interface CostlyMove extends Omit<wire.CostlyMove, "moves"> {
  /** Every move that was on offer. A server of an earlier release leaves it out. */
  moves?: JudgedMove[];
}

export interface Review extends Omit<wire.Review, "costliest"> {
  costliest: CostlyMove[];
}
