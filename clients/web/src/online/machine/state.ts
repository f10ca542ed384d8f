/** What the session knows and wants, what can happen to it, and what it does in return. All of it is plain data. */

import type { ClientMessage, Received, ServerMessage, Setup } from "../../protocol";
import type { MatchView } from "../../table/feed";

export type Decision = Extract<ClientMessage, { turn: number }>;
export type Refusal = Pick<Received<"error">, "code" | "message">;

/** What the player is looking at, as far as the session cares. */
export type Screen =
  { kind: "match"; match: string } | { kind: "queue"; setup: Setup } | { kind: "home" | "other" };

/** Each stands until the server confirms or refuses it, however often the link drops. */
export interface Wishes {
  /** The match to leave. */
  leave: string | null;
  unqueue: boolean;
  queue: Setup | null;
  /** The finished match to play again. */
  rematch: string | null;
  decision: { match: string; message: Decision; sent: boolean } | null;
}

export interface HeldSeat {
  match: string;
  /** Whether it was last seen in a lobby. */
  waiting: boolean;
  /** When to take the player there. A seat from before the page opened takes over only an old result. */
  call: "now" | "from_result" | "done";
}

/** Why a match cannot be shown. Nothing asks for it again until its screen is reopened. */
export interface Lost {
  match: string;
  reason: Received<"left">["reason"] | Refusal;
}

export interface Session {
  open: boolean;
  /** Whether the server has welcomed this page before. */
  welcomed: boolean;
  /** The id of the player whose wishes these are. */
  player: string | null;
  screen: Screen;
  wishes: Wishes;
  /** The one request that awaits its answer, and the ticks left before it is given up for lost. */
  asked: { message: ClientMessage; patience: number } | null;
  /** How many have been made. Each has its own `ref`, so a late refusal is not taken for the next one's. */
  requests: number;
  ticket: (Setup & { waiting: number }) | null;
  /** The player's one live seat. */
  seat: HeldSeat | null;
  /** A paused match of theirs, followed while nothing else is, so that they hear it go on. */
  paused: string | null;
  /** The last view of a match, and whether the socket still follows that match. */
  view: MatchView | null;
  following: "yes" | "no" | "unsure";
  lost: Lost | null;
  queueRefusal: Refusal | null;
  outage: boolean;
}

export type Input =
  | { type: "heard"; message: ServerMessage }
  /** The followed match, after a snapshot or an update. */
  | { type: "view"; view: MatchView }
  /** Word from outside the socket that a lobby is one no longer. */
  | { type: "began"; match: string }
  | { type: "down" }
  /** Comes every second or two while an answer is due. */
  | { type: "tick" }
  | { type: "screen"; screen: Screen }
  | { type: "leave"; match: string }
  | { type: "rematch"; match: string }
  | { type: "decide"; match: string; message: Decision };

export type News =
  | { kind: "began" | "removed" | "too_late" | "you_host" | "moved" | "new_rules" }
  | { kind: "new_host"; name: string }
  | { kind: "replaced" | "arrived"; names: string[] }
  | { kind: "refused"; error: Received<"error"> };

export type Destination =
  { kind: "match"; match: string } | { kind: "setup"; setup: Setup } | { kind: "home" };

export type Effect =
  | { type: "send"; message: ClientMessage }
  /** Find out soon whether the link is alive. */
  | { type: "probe" }
  | { type: "go"; to: Destination }
  | { type: "tell"; news: News };

export type Step = [Session, ...Effect[]];

export const DECISION_REF = "decision";
export const PATIENCE_TICKS = 4;

export const NO_WISHES: Wishes = { leave: null, unqueue: false, queue: null, rematch: null, decision: null };

/** The wishes that outlive the page. The others belong to a screen, which the address brings back. */
export type KeptWishes = Pick<Session, "player"> & Pick<Wishes, "leave" | "unqueue">;

export function keptWishes({ player, wishes: { leave, unqueue } }: Session): KeptWishes {
  return { player, leave, unqueue };
}

export function newSession({ player, leave, unqueue }: KeptWishes): Session {
  return {
    open: false,
    welcomed: false,
    player,
    screen: { kind: "other" },
    wishes: { ...NO_WISHES, leave, unqueue },
    asked: null,
    requests: 0,
    ticket: null,
    seat: null,
    paused: null,
    view: null,
    following: "no",
    lost: null,
    queueRefusal: null,
    outage: false,
  };
}

export function wishing(session: Session, wishes: Partial<Wishes>): Session {
  return { ...session, wishes: { ...session.wishes, ...wishes } };
}

export function matchOnScreen({ screen }: Session): string | null {
  return screen.kind === "match" ? screen.match : null;
}

export function followed({ following, view }: Session): string | null {
  return following === "yes" && view ? view.match : null;
}

export function unsure(session: Session): Session {
  return session.following === "yes" ? { ...session, following: "unsure" } : session;
}

export const tell = (news: News): Effect => ({ type: "tell", news });
