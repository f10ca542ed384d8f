/** What is worth retelling once a match is over, from its events. */

import { progressOf, teamSeats } from "../boards";
import type { GameEvent, State } from "../protocol";

export type Feat = "captures" | "ladders" | "snakes";

export interface Highlights {
  /** For each seat, how often it did each thing. */
  feats: Record<Feat, number>[];
  /** The roll that put the winners in front for good, and its last move. Null if nobody else ever led. */
  turningPoint: { roll: number; event: GameEvent } | null;
}

/** Null unless the events go back to the start. */
export function highlights(state: State, events: GameEvent[]): Highlights | null {
  const start = events.find((event) => event.type === "started");
  if (!start || !state.ranks) return null;
  const winner = state.ranks.indexOf(1);
  const shares = start.positions.map((place) => progressOf(state, place));
  const total = (seat: number) =>
    teamSeats(state, seat)
      .flatMap((member) => shares[member] ?? [])
      .reduce((sum, share) => sum + share, 0);
  // Sums of equal progress can differ in their last digit.
  const trailing = () => shares.some((_, seat) => total(seat) > total(winner) + 1e-9);

  const feats = shares.map(() => ({ captures: 0, ladders: 0, snakes: 0 }));
  let turningPoint: Highlights["turningPoint"] = null;
  let [roll, seat, trailed] = [0, start.seat, false];
  for (const event of events) {
    if (event.type === "rolled") [roll, seat, trailed] = [roll + 1, event.seat, trailing()];
    if (event.type !== "moved" && event.type !== "jumped" && event.type !== "captured") continue;
    const counts = feats[seat];
    if (counts && event.type === "captured") counts.captures++;
    if (counts && event.type === "jumped") counts[event.to > event.from ? "ladders" : "snakes"]++;
    const share = event.type === "captured" ? 0 : (progressOf(state, event.to)[0] ?? 0);
    shares[event.seat]?.splice(("token" in event && event.token) || 0, 1, share);
    if (trailed && !trailing()) turningPoint = { roll, event };
  }
  return { feats, turningPoint };
}
