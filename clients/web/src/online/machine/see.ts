/** What a match's state says about the player's seat and wishes. */

import type { State } from "../../protocol";
import type { MatchView } from "../../table/feed";
import { seated } from "./hear";
import { matchOnScreen, type News, type Session, type Step, tell, wishing } from "./state";

/** A seat in such a match is not the player's one live seat, and leaves them free to play elsewhere. */
export const isAside = (state: State) => state.paused || state.slow === true;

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
  const resumed = session.paused === match && mine && !state.paused && matchOnScreen(session) !== match;
  session.paused = mine && state.paused ? match : session.paused === match ? null : session.paused;
  if (!mine || state.status === "finished" || isAside(state)) {
    return [session.seat?.match === match ? { ...session, seat: null } : session];
  }
  const [next, ...told] = seated(session, match, "now");
  const [last, ...more] = state.status === "waiting" ? inLobby(next) : began(next, match);
  const news: News[] = before.view && !leave ? changes(before.view, view) : [];
  if (resumed && !leave) news.push({ kind: "began" });
  return [last, ...told, ...more, ...news.map(tell)];
}

/** What a seated player would not otherwise notice between one view and the next. */
function changes(before: MatchView, { match, seat, code, state }: MatchView): News[] {
  if (before.match === match && before.seat !== null && before.seat !== seat) return [{ kind: "moved" }];
  // When seats change, the update comes just before the snapshot that says which is ours now.
  const settled = before.state.seats[before.seat ?? -1]?.id === state.seats[seat ?? -1]?.id;
  if (before.match === match) return settled ? atSameTable(before.state, state, seat) : [];
  const isRematch =
    state.status === "playing" &&
    before.seat === seat &&
    before.code === code &&
    before.state.round + 1 === state.round;
  const names = before.state.seats.flatMap((was, number) =>
    was && !was.bot && state.seats[number]?.bot ? [was.name] : [],
  );
  return isRematch && names.length > 0 ? [{ kind: "replaced", names }] : [];
}

function atSameTable(before: State, after: State, seat: number | null): News[] {
  const news: News[] = [];
  const hostOf = ({ seats, host, room }: State) => seats[host ?? -1] ?? room?.host;
  const [host, own] = [hostOf(after), after.seats[seat ?? -1]];
  if (host && host.id !== hostOf(before)?.id) {
    news.push(host.id === own?.id ? { kind: "you_host" } : { kind: "new_host", name: host.name });
  }
  const rules = ({ game, players, options, turn_seconds }: State) =>
    JSON.stringify([game, players, options, turn_seconds]);
  if (rules(before) !== rules(after) && host?.id !== own?.id) news.push({ kind: "new_rules" });
  const names = after.seats.flatMap((now, number) => {
    const was = before.seats[number];
    return now && !now.bot && !now.left && (was?.bot || was?.left) && number !== seat ? [now.name] : [];
  });
  if (before.status === "playing" && names.length > 0) news.push({ kind: "arrived", names });
  return news;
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
