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

const PLAYED_KEPT = 8;
const WATCHED_KEPT = 2;

function isNotes(notes: Partial<Notes> | null): boolean {
  return (
    typeof notes?.commitment === "string" &&
    typeof notes.seen === "string" &&
    Array.isArray(notes.sent) &&
    notes.sent.every((sent) => typeof sent?.nonce === "string")
  );
}

const kept = stored<Notes[]>("proof", 1, [], (value) => Array.isArray(value) && value.every(isNotes));

export function notesOn(match: string): Notes | undefined {
  return kept.peek().find((notes) => notes.match === match);
}

/** Watching never pushes out the notes on a match that was played. */
export function keepNotes(notes: Notes): void {
  const all = [notes, ...kept.peek().filter((other) => other.match !== notes.match)];
  kept.value = [
    ...all.filter(({ seat }) => seat !== null).slice(0, PLAYED_KEPT),
    ...all.filter(({ seat }) => seat === null).slice(0, WATCHED_KEPT),
  ];
}
