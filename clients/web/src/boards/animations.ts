/** How each event is shown: for how long, with what sound, and with what words over the board. */

import type { GameEvent, Place, State } from "../protocol";
import type { CueName } from "./sound";
import { type Phrase, tokensOf } from "./view";

export type Outcome = Pick<State, "positions" | "turn">;

export interface Journey {
  kind: "hop" | "climb" | "slide" | "knock";
  seat: number;
  token: number;
  /** The place left, then each place touched. */
  places: number[];
}

export interface EventAnimation {
  event: GameEvent;
  /** The length at normal speed. */
  ms: number;
  journey?: Journey;
  sound?: CueName;
  words?: Phrase;
}

const HOP_MS = 150;

export function animationOf(event: GameEvent, after: Outcome): EventAnimation {
  switch (event.type) {
    case "rolled":
      return { event, ms: 480, sound: "rattle" };
    case "moved": {
      const { seat, token = 0, from, path } = event;
      const journey: Journey = { kind: "hop", seat, token, places: [from, ...path] };
      const bounced = Math.max(...path) > event.to;
      return { event, ms: 110 + HOP_MS * path.length, journey, words: bounced ? ["say.bounce"] : undefined };
    }
    case "jumped": {
      const { seat, from, to } = event;
      const journey: Journey = { kind: from < to ? "climb" : "slide", seat, token: 0, places: [from, to] };
      const ms = Math.min(1100, 600 + 10 * Math.abs(to - from));
      return { event, ms, journey, sound: from < to ? "ladder" : "snake" };
    }
    case "captured": {
      const { seat, token, from } = event;
      const to = tokensOf(after.positions[seat] ?? from)[token] ?? from;
      const journey: Journey = { kind: "knock", seat, token, places: [from, to] };
      return { event, ms: 650, journey, sound: "capture", words: ["say.captured"] };
    }
    case "no_move": {
      const tries = event.reason === "needs_six" && after.turn?.seat === event.seat && after.turn.tries;
      return {
        event,
        ms: 350,
        sound: "stuck",
        words: tries ? ["say.tries", { count: tries }] : [`say.${event.reason}`],
      };
    }
    case "extra_roll":
      return { event, ms: 0, words: [`say.again_${event.reason}`] };
    case "came_home":
      return { event, ms: 400, sound: "home" };
    case "placed":
      return { event, ms: 900, sound: event.rank === 1 ? "win" : "home" };
    default:
      return { event, ms: 0 };
  }
}

export function afterJourney(positions: Place[], { seat, token, places }: Journey): Place[] {
  const [before, to] = [positions[seat], places.at(-1)];
  if (before === undefined || to === undefined) return positions;
  return positions.with(seat, typeof before === "number" ? to : before.with(token, to));
}
