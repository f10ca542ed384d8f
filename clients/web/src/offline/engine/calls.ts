/** What python/bridge.py offers, and the messages that carry a call to the worker and back. */

import type { Reason } from "../../app/api";
import type { GameEvent, Jump, MatchRecord, Setup, State } from "../../protocol";
import type { JudgedMove } from "../../puzzles/puzzle";
import type { Review } from "../../replay/review";
import type { Career, Summary } from "../../skill/summary";

export interface EngineSeat {
  id: string;
  name: string;
  bot: boolean;
  level: string | null;
  die?: string;
  token?: string;
}

export interface BoardOdds {
  fault: (Reason & { square: number | null; message: string }) | null;
  odds: { expected_turns: number; standard_deviation: number; fewest_turns: number } | null;
}

/** Names a table or a review that the worker holds until `release`. */
interface Held {
  handle: number;
}

export interface Calls {
  open_match(given: Held & Setup & { round: number; seats: EngineSeat[] }): {
    state: State;
    events: GameEvent[];
  };
  play(given: Held & { decisions: string }): { patch: Partial<State>; events: GameEvent[] };
  /** Null while the bot is still thinking: ask again. */
  choose(given: Held & { seed: number }): number | null;
  advise(given: Held): JudgedMove[];
  release(given: Held): null;
  usual_rolls(given: Setup): number;
  board_odds(given: { jumps: Jump[]; overshoot: string; six_again: boolean }): BoardOdds;
  random_board(given: { seed: number }): Jump[];
  open_review(given: Held & { record: MatchRecord }): Review;
  open_scoring(given: Held & Omit<Setup, "game"> & { round: number; decisions: string }): null;
  /** True once the whole match is scored. */
  advance_scoring(given: Held): boolean;
  extend_career(given: Held & { seat: number; career: Career | null }): { career: Career; summary: Summary };
  advance_review(given: Held): { progress: number; review: Review | null };
}

export interface Question {
  id: number;
  method: keyof Calls;
  given: unknown;
}

export interface Answer {
  id: number;
  value?: unknown;
  error?: { code: string; message: string; reason?: Reason | null };
}
