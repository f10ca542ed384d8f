/**
 * The session as a pure state machine. An input changes what is known or wished, and then the same rules
 * work out what is left to do. So a wish needs no code to be sent again: it is sent until it is so.
 */

import type { ClientMessage } from "../../protocol";
import { decideAgain, hear } from "./hear";
import { began, isAside, see } from "./see";
import {
  DECISION_REF,
  followed,
  type Input,
  matchOnScreen,
  PATIENCE_TICKS,
  type Screen,
  type Session,
  type Step,
  unsure,
  wishing,
} from "./state";

export function step(session: Session, input: Input): Step {
  return [callToTable, sendDecision, sendRequest].reduce<Step>(
    ([before, ...effects], rule) => {
      const [after, ...more] = rule(before);
      return [after, ...effects, ...more];
    },
    take(session, input),
  );
}

/** Whether the machine needs ticks. */
export function awaitsAnswer({ open, asked, wishes }: Session): boolean {
  return open && (asked !== null || wishes.decision?.sent === true);
}

function take(session: Session, input: Input): Step {
  switch (input.type) {
    case "heard":
      return hear(session, input.message);
    case "view":
      return see(session, input.view);
    case "began":
      return began(session, input.match);
    case "down":
      return [{ ...session, open: false, following: "no", asked: null }];
    case "tick":
      return [waitLonger(decideAgain(session)), { type: "probe" }];
    case "screen":
      return [turnTo(session, input.screen)];
    case "leave":
      return [wishing(session, { leave: input.match, rematch: null, decision: null }), { type: "probe" }];
    case "rematch":
      return [wishing(session, { rematch: input.match })];
    case "decide":
      return [wishing(session, { decision: { match: input.match, message: input.message, sent: false } })];
  }
}

function waitLonger(session: Session): Session {
  const { asked } = session;
  if (!asked) return session;
  if (asked.patience > 1) return { ...session, asked: { ...asked, patience: asked.patience - 1 } };
  // The first `leave` may have been served, so the match is looked at afresh before another.
  return { ...(asked.message.type === "leave" ? unsure(session) : session), asked: null };
}

/** Being on the queue's screen is the wish to queue, and going elsewhere is the wish to stop. */
function turnTo(session: Session, screen: Screen): Session {
  if (JSON.stringify(screen) === JSON.stringify(session.screen)) return session;
  const cancelled = session.screen.kind === "queue" && !session.seat;
  return wishing(
    { ...session, screen, lost: null, queueRefusal: null },
    screen.kind === "queue"
      ? { queue: screen.setup, unqueue: false, rematch: null }
      : { queue: null, unqueue: session.wishes.unqueue || cancelled, rematch: null },
  );
}

function callToTable(session: Session): Step {
  const { seat, view, wishes } = session;
  if (!seat || seat.call === "done" || wishes.leave) return [session];
  const called: Session = { ...session, seat: { ...seat, call: "done" } };
  const shown = matchOnScreen(session);
  if (shown === seat.match) return [called];
  const onOldResult = view?.match === shown && view.seat !== null && view.state.status === "finished";
  if (seat.call === "from_result" && !onOldResult) return [session];
  const to = { kind: "match", match: seat.match } as const;
  return [turnTo(called, to), { type: "go", to }];
}

/** A roll or a move names its turn, so it counts once however often it is sent, and waits for nothing else. */
function sendDecision(session: Session): Step {
  const { decision } = session.wishes;
  if (!decision) return [session];
  const { seat, view } = session;
  const heldAside = view?.match === decision.match && view.seat !== null && isAside(view.state);
  if (decision.match !== seat?.match && !heldAside) return [wishing(session, { decision: null })];
  if (decision.sent || decision.match !== followed(session)) return [session];
  return [
    wishing(session, { decision: { ...decision, sent: true } }),
    { type: "send", message: { ...decision.message, ref: DECISION_REF } },
  ];
}

/** One request at a time, because most answers do not say what they answer. */
function sendRequest(session: Session): Step {
  const request = session.open && !session.asked && nextRequest(session);
  if (!request) return [session];
  const requests = session.requests + 1;
  const message = { ...request, ref: `session-${requests}` };
  return [
    { ...session, requests, asked: { message, patience: PATIENCE_TICKS } },
    { type: "send", message },
  ];
}

function nextRequest(session: Session): ClientMessage | null {
  const { wishes, seat, lost } = session;
  if (wishes.unqueue) return { type: "unqueue" };
  // A socket follows one match, and `leave` and `rematch` are about that one.
  const paused = wishes.queue || session.ticket ? null : session.paused;
  const shown = [matchOnScreen(session), seat?.match, paused].find((match) => match && match !== lost?.match);
  const wanted = wishes.leave ?? shown;
  if (wanted && wanted !== followed(session)) return { type: "watch", match: wanted };
  if (wishes.leave) return { type: "leave", match: wishes.leave };
  if (wishes.rematch && wishes.rematch === wanted) return { type: "rematch" };
  if (wishes.queue && !seat) return { type: "queue", ...wishes.queue };
  return !wanted && session.following !== "no" ? { type: "unwatch" } : null;
}
