/** Stands between the table and the socket: gives each roll its nonce, and takes notes for the proof. */

import type { Received, Transport, Turn } from "../protocol";
import { keepNotes, NO_ROLL, type Notes, notesOn, rollMark, UNSEEN } from "./notes";

/** A nonce sent closer than this to the deadline may fairly have come too late. */
const TRAVEL_MS = 1000;

function freshNonce(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function withUpdate(notes: Notes, { seq, events }: Received<"update">, turn: Turn | null): Notes {
  const roll = events.find((event) => event.type === "rolled");
  const mark = roll ? rollMark(roll) : NO_ROLL;
  const earlier = notes.seen[seq] ?? UNSEEN;
  return {
    ...notes,
    seen: notes.seen.slice(0, seq).padEnd(seq, UNSEEN) + mark + notes.seen.slice(seq + 1),
    rewritten: notes.rewritten || ![UNSEEN, NO_ROLL, mark].includes(earlier),
    sent: notes.sent.map((sent) =>
      roll && sent.turn === turn?.id && sent.nonce !== roll.nonce ? { ...sent, ignored: true } : sent,
    ),
  };
}

/** `now` is the server's clock. */
export function witness(transport: Transport, now: () => number): Transport {
  let match = "";
  let seq = 0;
  let turn: Turn | null = null;

  transport.listen((message) => {
    if (message.type === "snapshot") {
      const { commitment, seed } = message.state;
      ({ match, seq } = message);
      turn = message.state.turn;
      const notes = notesOn(match);
      if (notes) keepNotes({ ...notes, seat: message.seat ?? notes.seat });
      else if (commitment && !seed) {
        keepNotes({ match, seat: message.seat, commitment, sent: [], seen: "", rewritten: false });
      }
    } else if (message.type === "update" && message.match === match && message.seq === seq + 1) {
      const notes = notesOn(match);
      if (notes) keepNotes(withUpdate(notes, message, turn));
      seq = message.seq;
      if (message.patch.turn !== undefined) turn = message.patch.turn;
    }
  });

  /** One nonce a turn, however often it is sent: two would let the server pick between two dice. */
  function nonceFor(id: number): string {
    const notes = notesOn(match);
    const known = notes?.sent.find((sent) => sent.turn === id);
    if (known) return known.nonce;
    const nonce = freshNonce();
    const timely = turn?.id === id && (turn.deadline === null || now() + TRAVEL_MS < turn.deadline);
    if (notes) keepNotes({ ...notes, sent: [...notes.sent, { turn: id, nonce, timely }] });
    return nonce;
  }

  return {
    listen: (listener) => transport.listen(listener),
    send: (message) =>
      transport.send(message.type === "roll" ? { ...message, nonce: nonceFor(message.turn) } : message),
  };
}
