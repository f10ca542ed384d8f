/** The wire, as docs/protocol.md gives it. A test checks the messages here against the server's. */

export const PROTOCOL = 1;

export type GameName = "snakes" | "ludo";
export type Level = "easy" | "medium" | "hard" | "expert";
export type Jump = [from: number, to: number];
export type OptionValue = string | number | boolean;
export type Options = Record<string, OptionValue | Jump[]>;
/** A square in Snakes and Ladders; each token's progress in Ludo. */
export type Place = number | number[];

export interface Look {
  die: string;
  token: string;
}

export interface Seat {
  id: string;
  name: string;
  bot: boolean;
  auto: boolean;
  left: boolean;
  level: string | null;
  look: Look;
  /** The player whose device this person shares. */
  owner?: string;
  /** Whom this bot keeps the seat for, and the player who would bring them back. */
  kept_for?: { id: string; name: string; player: string };
}

export interface Tally {
  id: string;
  name: string;
  bot: boolean;
  wins: number;
  played: number;
}

/** What a private room carries from round to round. */
export interface Gathering {
  name: string;
  lobby: boolean;
  locked: boolean;
  /** How many people are kept out. */
  removed: number;
  /** The host, while they have no seat. */
  host: { id: string; name: string } | null;
  score: Tally[];
}

export interface Move {
  token: number;
  to: number;
  captures: boolean;
}

export interface Turn {
  id: number;
  seat: number;
  action: "roll" | "move";
  deadline: number | null;
  /** The whole time for this turn, where timeouts have made it less than `turn_seconds`. */
  seconds?: number;
  die?: number;
  tokens?: number[];
  moves?: Move[];
  tries?: number;
  for_seat?: number;
}

/** What a table is set up with. */
export interface Setup {
  game: GameName;
  players: number;
  options: Options;
}

export interface State extends Setup {
  turn_seconds: number;
  host: number | null;
  status: "waiting" | "playing" | "finished" | "closed";
  paused: boolean;
  round: number;
  seats: (Seat | null)[];
  positions: Place[];
  turn: Turn | null;
  ranks: number[] | null;
  commitment: string | null;
  seed: string | null;
  rematch: number[];
  next_match: string | null;
  /** Only in a turn-a-day match. */
  slow?: boolean;
  room?: Gathering;
}

/** Who made a decision, when no person did. */
export type Decider = "bot" | "timeout" | "auto";

export type GameEvent =
  | { type: "started"; seat: number; positions: Place[] }
  | { type: "rolled"; seat: number; die: number; nonce: string; by?: Decider }
  | { type: "moved"; seat: number; from: number; to: number; path: number[]; token?: number; by?: Decider }
  | { type: "jumped"; seat: number; from: number; to: number }
  | { type: "captured"; seat: number; token: number; from: number }
  | { type: "no_move"; seat: number; reason: "needs_six" | "overshoot" | "blocked" | "three_sixes" }
  | { type: "extra_roll"; seat: number; reason: "six" | "capture" | "home" }
  | { type: "came_home"; seat: number; token: number }
  | { type: "placed"; seat: number; rank: number }
  | { type: "timed_out"; seat: number }
  | { type: "seated"; seat: number }
  | { type: "left"; seat: number; removed: boolean }
  | { type: "paused" }
  | { type: "unpaused" };

export const EMOTES = ["hello", "good_luck", "nice", "oops", "wow", "hurry", "thanks", "good_game"] as const;
export type Emote = (typeof EMOTES)[number];

export type ErrorCode =
  | "bad_message"
  | "bad_protocol"
  | "bad_token"
  | "bad_options"
  | "hello_first"
  | "not_found"
  | "room_full"
  | "already_seated"
  | "not_seated"
  | "not_host"
  | "stale_turn"
  | "not_your_turn"
  | "illegal_move"
  | "suspended"
  | "blocked"
  | "rate_limited"
  | "unavailable";

/** Why a board was refused, in parts that can be translated. */
export interface Reason {
  key: string;
  values: Record<string, string | number>;
}

export interface Player {
  id: string;
  name: string;
  look: Look;
}

export type ClientMessage = { ref?: string } & (
  | { type: "hello"; protocol: number; token?: string; name?: string }
  | { type: "queue"; game: GameName; players: number; options?: Options }
  | { type: "unqueue" }
  | {
      type: "create";
      game: GameName;
      players: number;
      options?: Options;
      turn_seconds?: number;
      offer?: boolean;
      name?: string;
      lobby?: boolean;
    }
  | { type: "join"; code: string; lobby?: boolean }
  | { type: "take_seat"; code: string; seat: number }
  | { type: "reopen"; code: string }
  | { type: "add_seat"; name: string; seat?: number }
  | { type: "move_seat"; seat: number; to: number }
  | { type: "set_bot"; seat: number; level?: string }
  | { type: "set_host"; seat: number }
  | { type: "stand_up" }
  | { type: "set_rules"; game: GameName; players: number; options?: Options; turn_seconds?: number }
  | { type: "set_room"; name?: string; locked?: boolean; readmit?: boolean }
  | { type: "fill"; level?: string }
  | { type: "watch"; match?: string; code?: string }
  | { type: "unwatch" }
  | { type: "leave"; match?: string }
  | { type: "roll"; turn: number; nonce?: string }
  | { type: "move"; turn: number; token: number }
  | { type: "resume" }
  | { type: "rematch" }
  | { type: "emote"; emote: Emote }
  | { type: "pause" }
  | { type: "unpause"; anyway?: boolean }
  | { type: "set_auto"; seat: number }
  | { type: "remove"; seat: number }
  | { type: "visibility"; visible: boolean }
  | { type: "ping" }
);

export type ServerMessage =
  | {
      type: "welcome";
      player: Player & { public_name?: string };
      token: string;
      now: number;
      match: string | null;
      ticket: Setup | null;
      paused?: boolean;
    }
  | { type: "queued"; waiting: number; players: number; game: GameName; options: Options }
  | { type: "unqueued" }
  | { type: "unwatched" }
  | { type: "left"; match: string; reason: "left" | "removed" | "gone" }
  | { type: "outage"; active: boolean }
  | { type: "pong"; now: number }
  | { type: "snapshot"; match: string; seq: number; seat: number | null; code: string | null; state: State }
  | { type: "update"; match: string; seq: number; events: GameEvent[]; patch: Partial<State> }
  | { type: "presence"; match: string; away: number[]; watchers: number; host_away?: boolean }
  | { type: "emote"; match: string; seat: number; emote: Emote }
  | { type: "chances"; match: string; seq: number; chances: number[] }
  | { type: "notification"; kind: string; path: string; name: string; text: Record<string, string> }
  | { type: "changed"; what: string }
  | { type: "error"; code: ErrorCode; message: string; ref?: string | null; reason?: Reason | null };

export type Received<T extends ServerMessage["type"]> = Extract<ServerMessage, { type: T }>;

/** Carries the same messages to a server's socket or to the engine in a worker. */
export interface Transport {
  send(message: ClientMessage): void;
  /** Returns the function that stops listening. */
  listen(listener: (message: ServerMessage) => void): () => void;
}

export interface OptionInfo {
  values: OptionValue[];
  default: OptionValue;
  /** The values that public queues take; the rest are house rules. */
  public: OptionValue[];
}

export interface SnakesGeometry {
  size: number;
  boards: Record<string, { ladders: Jump[]; snakes: Jump[] }>;
}

export interface LudoGeometry {
  ring: number;
  colours: string[];
  starts: number[];
  stars: number[];
  column: number;
  home: number;
  seat_colours: Record<string, number[]>;
  /** The board for five or six players. */
  six_arms?: Partial<LudoGeometry>;
}

export type GameInfo = {
  players: number[];
  private_players: number[];
  /** The house rules that a queue takes together. */
  quick: Options | null;
  levels: string[];
  options: Record<string, OptionInfo>;
} & ({ game: "snakes"; geometry: SnakesGeometry } | { game: "ludo"; geometry: LudoGeometry });

/** `GET /api/matches/{id}`, and a finished offline match. */
export interface MatchRecord {
  format: number;
  match: string;
  seq: number;
  state: State;
  events: GameEvent[];
}

export interface LiveMatch extends Setup {
  match: string;
  seats: (Seat | null)[];
  positions: Place[];
  turn_seat: number | null;
  watchers: number;
}

export interface QueueInfo extends Setup {
  waiting: number;
}

export interface RoomInfo extends Setup {
  match?: string;
  slow?: boolean;
  host: number | null;
  turn_seconds: number;
  status: State["status"];
  seats: (Seat | null)[];
  room?: Gathering;
}

export interface SlowGlance extends Setup {
  match: string;
  turn_seconds: number;
  seats: (Seat | null)[];
}

export interface HeldMatch extends SlowGlance {
  status: State["status"];
  seat: number;
  code: string | null;
  offer: boolean;
  your_turn: boolean;
  turn_seat: number | null;
  deadline: number | null;
}

/** `GET /api/me/matches`. */
export interface HeldMatches {
  matches: HeldMatch[];
  now: number;
}

/** `GET /api/offers`. */
export interface OpenOffers {
  offers: (SlowGlance & { code: string })[];
}

export interface ServerInfo {
  version: string;
  public_url: string | null;
  mail: boolean;
  database: boolean;
  turn_seconds: number;
}
