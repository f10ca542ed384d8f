/** What this device has shown of each slow match, so that the next visit can tell what is new. */

import { stored } from "../app/storage";
import type { GameEvent, GameName, HeldMatch } from "../protocol";

export interface Visit {
  match: string;
  player: string;
  game: GameName;
  /** How many of its events were shown. */
  seen: number;
  /** `ended` once it is off the player's list, and `told` once they have been to see why. */
  stage: "held" | "ended" | "told";
}

const MOST_KEPT = 60;

export const visits = stored<Visit[]>(
  "slow.visits",
  1,
  [],
  (value) => Array.isArray(value) && value.every((each) => each?.match && Number.isInteger(each.seen)),
);

export function lastVisit(match: string): Visit | undefined {
  return visits.peek().find((visit) => visit.match === match);
}

export function noteVisit(visit: Visit): void {
  visits.value = [visit, ...visits.peek().filter(({ match }) => match !== visit.match)].slice(0, MOST_KEPT);
}

/** The player knows that the match is over for them. */
export function noteTold(match: string): void {
  const visit = lastVisit(match);
  if (visit) noteVisit({ ...visit, stage: "told" });
}

export function noteHeld(player: string, held: HeldMatch[]): void {
  for (const visit of visits.peek()) {
    const gone = visit.player === player && !held.some(({ match }) => match === visit.match);
    if (gone && visit.stage === "held") noteVisit({ ...visit, stage: "ended" });
  }
  for (const { match, game } of held) {
    const visit = lastVisit(match);
    if (visit?.stage !== "held") noteVisit({ match, player, game, seen: visit?.seen ?? 0, stage: "held" });
  }
}

/** The events after the first `seen`. A choice begins where its die was rolled, so that its line is whole. */
export function unseen(events: GameEvent[], seen: number): GameEvent[] {
  const fresh = events.slice(seen);
  if (!fresh.some(({ type }) => type !== "seated" && type !== "started")) return [];
  const midRoll = events[seen - 1]?.type === "rolled" && fresh[0]?.type !== "rolled";
  return midRoll ? events.slice(seen - 1) : fresh;
}
