/** A choice to make, with the engine's opinion of every move. */

import type { Move, Place, Setup } from "../protocol";

export type MistakeKind =
  | "race"
  | "capture_missed"
  | "risk"
  | "stake"
  | "wrong_capture"
  | "yard"
  | "home"
  | "shelter"
  | "chase"
  | "position";

export interface JudgedMove extends Move {
  chance: number;
  /** In whole percents: that one of the mover's tokens is hit before its next turn, and that it hits one then. */
  risk: number;
  threat: number;
  /** Null for the best move. */
  kind: MistakeKind | null;
}

export interface Puzzle extends Omit<Setup, "game"> {
  positions: Place[];
  /** Whose tokens move. */
  seat: number;
  die: number;
  /** Best first. */
  moves: JudgedMove[];
}

/** The judge cannot tell moves apart that are closer than this. */
const AS_GOOD = 0.005;

export function setupOf({ players, options }: Puzzle): Setup {
  return { game: "ludo", players, options };
}

export function isBest({ moves }: Puzzle, token: number): boolean {
  const best = moves[0]?.chance ?? 0;
  return moves.some((move) => move.token === token && best - move.chance <= AS_GOOD);
}
