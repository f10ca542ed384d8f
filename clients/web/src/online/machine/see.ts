/** What a match's state says about the player's seat and wishes. */

import type { State } from "../../protocol";
import type { MatchView } from "../../table/feed";
import { seated } from "./hear";
import { matchOnScreen, type News, type Session, type Step, tell, wishing } from "./state";

/** A seat in such a match is not the player's one live seat, and leaves them free to play elsewhere. */
export const isAside = (state: State) => state.slow === true;

export function see(before: Session, view: MatchView): Step {
  const { match, seat, state } = view;
  const { leave, rematch, decision } = before.wishes;
  const mine = seat !== null && !state.seats[seat]?.left && state.status !== "closed";
  const rematchOpen = mine && state.next_match === null && !state.rematch.includes(seat);
  const request = before.asked?.message;
  const shown = request?.type === "watch" && request.match === match;
  const done = shown || (request?.type === "rematch" && !rematchOpen);
  // Whoever left a result did not want the rematch that began before the server heard of it.
  const stillToLeave = !mine ? null : state.next_match === before.seat?.match ? state.next_match : match;

  const session = wishing(
    { ...before, view, following: "yes", asked: done ? null : before.asked },
    {
      leave: leave === match ? stillToLeave : leave,
      rematch: rematch === match && !rematchOpen ? null : rematch,
      decision: decision?.match === match && decision.message.turn !== state.turn?.id ? null : decision,
    },
  );
  if (session.lost?.match === match) session.lost = null;
  if (!mine || state.status === "finished" || isAside(state)) {
    return [session.seat?.match === match ? { ...session, seat: null } : session];
  }
  const [next, ...told] = seated(session, match, "now");
  const [last, ...more] = state.status === "waiting" ? inLobby(next) : began(next, match);
  const news = before.view && !leave ? changes(before.view, view) : [];
  return [last, ...told, ...more, ...news.map(tell)];
}

/** What a seated player would not otherwise notice between one view and the next. */
function changes(before: MatchView, { match, seat, code, state }: MatchView): News[] {
  if (before.match === match) {
    const host = state.seats[state.host ?? -1];
    if (!host || state.host === before.state.host) return [];
    return [state.host === seat ? { kind: "you_host" } : { kind: "new_host", name: host.name }];
  }
  const isRematch = before.seat === seat && before.code === code && before.state.round + 1 === state.round;
  const names = before.state.seats.flatMap((was, number) =>
    was && !was.bot && state.seats[number]?.bot ? [was.name] : [],
  );
  return isRematch && names.length > 0 ? [{ kind: "replaced", names }] : [];
}

function inLobby(session: Session): Step {
  return [{ ...session, seat: session.seat && { ...session.seat, waiting: true } }];
}

/** Whoever stepped out of the lobby is brought back when play begins. */
export function began(session: Session, match: string): Step {
  if (session.seat?.match !== match || !session.seat.waiting) return [session];
  const next: Session = { ...session, seat: { match, waiting: false, call: "now" } };
  const knows = matchOnScreen(session) === match || session.wishes.leave === match;
  return knows ? [next] : [next, tell({ kind: "began" })];
}
