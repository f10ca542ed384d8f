/** The server's messages, with only what a test cares about spelled out. */

import type { Received, Seat, Setup, State } from "../../src/protocol";
import type { MatchView } from "../../src/table/feed";

export const DUEL: Setup = { game: "snakes", players: 2, options: {} };

export function person(name: string, more: Partial<Seat> = {}): Seat {
  const look = { die: "ivory", token: "pawn" };
  return { id: name, name, bot: false, auto: false, left: false, level: null, look, ...more };
}

export function view(match: string, state: Partial<State> = {}, seat: number | null = 0): MatchView {
  return {
    match,
    seq: 1,
    seat,
    code: null,
    state: {
      ...DUEL,
      turn_seconds: 0,
      host: null,
      status: "playing",
      paused: false,
      round: 1,
      seats: [person("Asha"), person("Ben")],
      positions: [0, 0],
      turn: { id: 1, seat: 0, action: "roll", deadline: null },
      ranks: null,
      commitment: "c0",
      seed: null,
      rematch: [],
      next_match: null,
      ...state,
    },
  };
}

export function welcome(match: string | null = null, ticket: Setup | null = null): Received<"welcome"> {
  return { type: "welcome", player: person("Asha"), token: "token", now: 0, match, ticket };
}
