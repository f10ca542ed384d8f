/** What the server's messages change. Nothing is sent from here: `step` does that for whatever is left to do. */

import { defaultOptions } from "../../app/games";
import type { ClientMessage, Received, ServerMessage, Setup } from "../../protocol";
import { SET_AUTO_REF } from "../../table/feed";
import {
  DECISION_REF,
  type HeldSeat,
  type Lost,
  matchOnScreen,
  NO_WISHES,
  PATIENCE_TICKS,
  type Session,
  type Step,
  tell,
  unsure,
  wishing,
} from "./state";

export function hear(session: Session, message: ServerMessage): Step {
  switch (message.type) {
    case "welcome":
      return welcomed(session, message);
    case "queued":
      return [queued(session, message)];
    case "unqueued":
      return unqueued(session);
    case "unwatched":
      return [{ ...answered(session, "unwatch"), following: "no" }];
    case "left":
      return left(session, message);
    case "outage":
      return [{ ...(message.active ? session : decideAgain(session)), outage: message.active }];
    case "error":
      return refused(session, message);
    default:
      return [session];
  }
}

export function decideAgain(session: Session): Session {
  const { decision } = session.wishes;
  return decision ? wishing(session, { decision: { ...decision, sent: false } }) : session;
}

function answered(session: Session, ...types: ClientMessage["type"][]): Session {
  return session.asked && types.includes(session.asked.message.type) ? { ...session, asked: null } : session;
}

function welcomed(before: Session, { player, match, ticket, paused }: Received<"welcome">): Step {
  const { screen } = before;
  const known = before.player === player.id ? before.wishes : { ...NO_WISHES, queue: before.wishes.queue };
  // A ticket ends with its last socket, so whoever is still looking at the queue needs another.
  const queue =
    known.queue ?? (screen.kind === "queue" && !ticket && (!match || paused) ? screen.setup : null);
  const session = decideAgain({
    ...before,
    open: true,
    welcomed: true,
    outage: false,
    player: player.id,
    wishes: { ...known, queue },
    ticket: ticket && { waiting: before.ticket?.waiting ?? 1, ...ticket },
    following: "no",
    // The seat's snapshot comes unasked.
    asked: match ? { message: { type: "watch", match }, patience: PATIENCE_TICKS } : null,
  });
  if (!match || paused) return [{ ...session, seat: null, paused: match }];
  const expected = before.welcomed || screen.kind === "home" || screen.kind === "queue";
  return seated(session, match, expected ? "now" : "from_result");
}

export function seated(session: Session, match: string, call: HeldSeat["call"]): Step {
  if (session.seat?.match === match) return [session];
  const tooLate = session.wishes.unqueue && session.wishes.leave !== match;
  const next: Session = {
    ...wishing(answered(session, "queue", "unqueue", "rematch"), { unqueue: false }),
    ticket: null,
    seat: { match, waiting: false, call: tooLate ? "done" : call },
  };
  // Leaving for them would count as a loss, so the player who cancelled too late is told and chooses.
  return tooLate ? [next, tell({ kind: "too_late" })] : [next];
}

function covers(ticket: Setup, { game, players, options }: Setup): boolean {
  // The server leaves some options out while they are the default.
  const held = { ...defaultOptions(game), ...ticket.options };
  const alike = Object.entries(options).every(([name, value]) => held[name] === value);
  return alike && ticket.game === game && ticket.players === players;
}

function queued(before: Session, ticket: Received<"queued">): Session {
  const { asked, wishes } = before;
  // With a new ticket, the server stops every socket from following the player's last match, and does not say so.
  const session = { ...(before.ticket ? before : unsure(before)), ticket, seat: null };
  const granted = asked?.message.type === "queue" && covers(ticket, { options: {}, ...asked.message });
  const queue = wishes.queue && covers(ticket, wishes.queue) ? null : wishes.queue;
  return wishing(granted ? answered(session, "queue") : session, { queue });
}

function unqueued(before: Session): Step {
  const unqueue = before.wishes.unqueue && before.asked?.message.type !== "unqueue";
  const session = { ...wishing(answered(before, "unqueue"), { unqueue }), ticket: null };
  const { screen } = before;
  const inAnotherTab = before.ticket && screen.kind === "queue" && !before.wishes.queue;
  return inAnotherTab ? [session, { type: "go", to: { kind: "setup", setup: screen.setup } }] : [session];
}

function left(before: Session, { match, reason }: Received<"left">): Step {
  const session = forget(answered(before, "leave", "rematch"), match);
  if (match !== matchOnScreen(session)) {
    return reason === "removed" ? [session, tell({ kind: "removed" })] : [session];
  }
  const lost = { ...session, lost: { match, reason } };
  return reason === "left" ? [lost, { type: "go", to: { kind: "home" } }] : [lost];
}

/** The player has nothing more to do with this match. */
function forget(session: Session, match: string): Session {
  const { leave, rematch } = session.wishes;
  return {
    ...wishing(session, {
      leave: leave === match ? null : leave,
      rematch: rematch === match ? null : rematch,
    }),
    seat: session.seat?.match === match ? null : session.seat,
    paused: session.paused === match ? null : session.paused,
    following: session.view?.match === match ? "no" : session.following,
  };
}

function refused(before: Session, error: Received<"error">): Step {
  const { code, ref } = error;
  const news = tell({ kind: "refused", error });
  if (ref === DECISION_REF) {
    if (code === "unavailable") return [before];
    const session = wishing(before, { decision: null });
    // A roll that lost to the timer needs no words.
    return code === "stale_turn" ? [session] : [session, news];
  }
  if (!ref || ref === SET_AUTO_REF) return [before, news];
  // A screen that sent a request tells of its refusal itself.
  if (ref !== before.asked?.message.ref) return [before];

  const request = before.asked.message;
  const mayBeFull = request.type === "queue" || (request.type === "watch" && !before.wishes.leave);
  if (code === "unavailable" || (code === "rate_limited" && !mayBeFull)) {
    return [{ ...before, asked: { message: request, patience: 1 } }];
  }
  const session = { ...before, asked: null };
  switch (request.type) {
    case "watch": {
      const match = request.match as string;
      const lost: Lost = { match, reason: code === "not_found" ? "gone" : error };
      const kept = session.wishes.leave === match ? wishing(session, { leave: null }) : session;
      return [{ ...(code === "not_found" ? forget(session, match) : kept), lost }];
    }
    case "queue":
      return [{ ...wishing(session, { queue: null }), queueRefusal: error }];
    case "leave": {
      // The socket was moved to a new seat first, and the wish is still to be met.
      if (code === "not_seated" && session.view?.match !== request.match) return [session];
      const next = wishing(unsure(session), { leave: null });
      return code === "not_seated" ? [next] : [next, news];
    }
    case "rematch":
      return [wishing(session, { rematch: null }), news];
    case "unqueue":
      return [wishing(session, { unqueue: false }), news];
    default:
      return [{ ...session, following: "no" }];
  }
}
