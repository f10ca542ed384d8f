/** Checks a finished match's dice against its seed, and against what this device saw and sent. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { GameEvent, MatchRecord } from "../protocol";
import { NO_ROLL, type Notes, rollMark, UNSEEN } from "./notes";

export type Roll = Extract<GameEvent, { type: "rolled" }>;

/** `roll` counts from 1. */
export type Breach =
  | { kind: "seed" | "history" }
  | { kind: "die"; roll: number; shown: number; due: number }
  | { kind: "steered"; roll: number };

export interface Verdict {
  /** The first thing that an honest server cannot have done. */
  breach: Breach | null;
  rolls: number;
  commitment: string;
  /** Whether the commitment is from this device's notes, or only from the record. */
  witnessed: boolean;
  /** Of the nonces that this device sent: those in a roll, and those sent in time but in none. */
  used: number;
  unused: number;
  /** Rolls for this player's seats with a nonce that this device did not send. */
  foreign: number;
}

export function rollsOf(events: GameEvent[]): Roll[] {
  return events.filter((event) => event.type === "rolled");
}

function diceBreach({ state, events }: MatchRecord, commitment: string): Breach | null {
  if (!/^[0-9a-f]{64}$/.test(state.seed ?? "")) return { kind: "seed" };
  const seed = hexToBytes(state.seed as string);
  let chain: Uint8Array = sha256(seed);
  if (bytesToHex(chain) !== commitment) return { kind: "seed" };
  let roll = 0;
  for (const [index, event] of events.entries()) {
    if (event.type !== "rolled") continue;
    roll += 1;
    chain = sha256(concatBytes(chain, utf8ToBytes(event.nonce)));
    const due = 1 + hmac(sha256, seed, chain).reduce((rest, byte) => (rest * 256 + byte) % 6, 0);
    if (event.die !== due) return { kind: "die", roll, shown: event.die, due };
    // Knowing the seed, a server that gave its own rolls a nonce could pick the die.
    const byServer = event.by || state.seats[event.seat]?.bot || events[index - 1]?.type === "timed_out";
    if (byServer && event.nonce) return { kind: "steered", roll };
  }
  return null;
}

/** Whether each unbroken run of rolls that was shown here is in the record, in order. */
function agreesWithNotes(rolls: Roll[], notes: Notes): boolean {
  const recorded = rolls.map(rollMark).join("");
  let from = 0;
  for (const run of notes.seen.replaceAll(NO_ROLL, "").split(UNSEEN)) {
    const found = recorded.indexOf(run, from);
    if (found < 0) return false;
    from = found + run.length;
  }
  return !notes.rewritten;
}

export function judge(record: MatchRecord, notes: Notes | undefined): Verdict {
  const rolls = rollsOf(record.events);
  const commitment = notes?.commitment ?? record.state.commitment ?? "";
  const { seats } = record.state;
  const player = seats[notes?.seat ?? -1]?.id;
  const playedHere = (seat: number) => seat === notes?.seat || (!!player && seats[seat]?.owner === player);
  const own = rolls.filter((roll) => playedHere(roll.seat) && roll.nonce).map((roll) => roll.nonce);
  const sent = notes?.sent ?? [];
  const used = sent.filter(({ nonce, ignored }) => !ignored && own.includes(nonce));
  const retold = notes && !agreesWithNotes(rolls, notes);
  return {
    breach: diceBreach(record, commitment) ?? (retold ? { kind: "history" } : null),
    rolls: rolls.length,
    commitment,
    witnessed: notes !== undefined,
    used: used.length,
    unused: sent.filter((each) => each.timely && !used.includes(each)).length,
    foreign: own.length - used.length,
  };
}
