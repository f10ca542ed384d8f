/** The wire's types. All but those here are generated from the server's: see docs/protocol.md. */

import type * as wire from "./wire.generated";

export type * from "./wire.generated";

export const PROTOCOL = 1;

export type Emote = wire.EmoteMessage["emote"];
export const EMOTES = [
  "hello",
  "good_luck",
  "nice",
  "oops",
  "wow",
  "hurry",
  "thanks",
  "good_game",
] as const satisfies Emote[];

export type ErrorCode = wire.ErrorMessage["code"];
export type Player = wire.Identity;
/** What a table is set up with. */
export type Setup = Pick<wire.State, "game" | "players" | "options">;

export type SlowGlance = Omit<wire.Offer, "code">;

export type GameInfo = Omit<wire.GameOffer, "game" | "geometry"> &
  ({ game: "snakes"; geometry: wire.SnakesGeometry } | { game: "ludo"; geometry: wire.LudoGeometry });

/** The server leaves a queue's game and options to the engine to check, so its own types are wider. */
export type ClientMessage =
  | Exclude<wire.ClientMessage, wire.QueueRequest>
  | (Omit<wire.QueueRequest, "game" | "options"> & { game: wire.GameName; options?: wire.Options });

export type Received<T extends wire.ServerMessage["type"]> = Extract<wire.ServerMessage, { type: T }>;

/** Carries the same messages to a server's socket or to the engine in a worker. */
export interface Transport {
  send(message: ClientMessage): void;
  /** Returns the function that stops listening. */
  listen(listener: (message: wire.ServerMessage) => void): () => void;
}
