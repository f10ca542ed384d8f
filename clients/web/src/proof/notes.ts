/** What this device saw of recent matches, kept so that the proof need not take the server's word for it. */

import { stored } from "../app/storage";

export interface SentNonce {
  turn: number;
  nonce: string;
  /** Whether it left with time to reach the server before the deadline. */
  timely: boolean;
  /** Its turn was seen to end without it. */
  ignored?: boolean;
}

export interface Notes {
  match: string;
  seat: number | null;
  /** The first one shown, whatever later snapshots said. */
  commitment: string;
  sent: SentNonce[];
  /** One character for each `seq`: UNSEEN, NO_ROLL, or the `rollMark` of the update's roll. */
  seen: string;
  /** A roll that had been shown was later shown as something else. */
  rewritten: boolean;
}

export const UNSEEN = "?";
export const NO_ROLL = "-";

export function rollMark({ seat, die }: { seat: number; die: number }): string {
  return String.fromCharCode(65 + seat * 6 + die - 1);
}

/** Enough for all the slow matches that a player may have, and the live ones between two visits. */
const PLAYED_KEPT = 28;
const WATCHED_KEPT = 2;

function areNonces(sent: unknown): boolean {
  return Array.isArray(sent) && sent.every((each) => typeof each?.nonce === "string");
}

function isNotes(notes: Partial<Notes> | null): boolean {
  return typeof notes?.commitment === "string" && typeof notes.seen === "string" && areNonces(notes.sent);
}

const kept = stored<Notes[]>("proof", 1, [], (value) => Array.isArray(value) && value.every(isNotes));

/**
 * Every tab at a table rewrites the notes at each update, from a copy that may be a moment old. So the nonces
 * are kept apart, where only a tab with something to say about them writes. `sent` in the notes themselves
 * is read for a match that has none here.
 */
const nonces = stored<Pick<Notes, "match" | "sent">[]>(
  "proof.nonces",
  1,
  [],
  (value) => Array.isArray(value) && value.every((each) => areNonces(each?.sent)),
);

export function notesOn(match: string): Notes | undefined {
  const notes = kept.peek().find((each) => each.match === match);
  return notes && { ...notes, ...nonces.peek().find((each) => each.match === match) };
}

/** Watching never pushes out the notes on a match that was played. */
export function keepNotes(notes: Notes): void {
  const { match, sent } = notes;
  if (JSON.stringify(sent) !== JSON.stringify(notesOn(match)?.sent ?? [])) {
    nonces.value = [{ match, sent }, ...nonces.peek().filter((other) => other.match !== match)].slice(
      0,
      PLAYED_KEPT,
    );
  }
  const own = kept.peek().find((each) => each.match === match);
  const all = [{ ...notes, sent: own?.sent ?? [] }, ...kept.peek().filter((other) => other !== own)];
  kept.value = [
    ...all.filter(({ seat }) => seat !== null).slice(0, PLAYED_KEPT),
    ...all.filter(({ seat }) => seat === null).slice(0, WATCHED_KEPT),
  ];
}
