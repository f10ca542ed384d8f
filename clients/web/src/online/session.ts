/** Runs the state machine in `machine/` against the socket, the address, the clock and the browser's storage. */

import { batch, computed, effect, signal } from "@preact/signals";
import { isGameName } from "../app/games";
import { type Notice, notify } from "../app/notices";
import { address, navigate } from "../app/router";
import { stored } from "../app/storage";
import { witness } from "../proof/witness";
import type { ClientMessage } from "../protocol";
import { MatchFeed } from "../table/feed";
import { type Effect, type Input, type KeptWishes, keptWishes, type News, newSession } from "./machine/state";
import { awaitsAnswer, step } from "./machine/step";
import { onTheWay, pathTo, screenAt, staysPut } from "./screens";
import { Socket } from "./socket";
import { t } from "./text";
import { inWords } from "./words";

const TICK_MS = 1500;

const kept = stored<KeptWishes>("wishes", 1, { player: null, leave: null, unqueue: false }, (value) => {
  const { leave, unqueue } = (value ?? {}) as Partial<KeptWishes>;
  return (leave === null || typeof leave === "string") && typeof unqueue === "boolean";
});
const session = signal(newSession(kept.peek()));
let ticker: ReturnType<typeof setTimeout> | undefined;

export const socket = new Socket(() => notify(t("signed_out")));
export const feed: MatchFeed = new MatchFeed(
  witness({ listen: (listener) => socket.listen(listener), send: sendFromTable }, socket.now),
);

/** The player's place in a queue, unless they are giving it up or this page cannot draw its game. */
export const ticket = computed(() => {
  const { ticket, wishes } = session.value;
  return ticket && !wishes.unqueue && isGameName(ticket.game) ? ticket : null;
});
/** The unfinished match where the player has a seat, until the server confirms that they have left. */
export const seatedIn = computed(() => session.value.seat?.match ?? null);
export const playerId = computed(() => session.value.player);
export const inLobby = computed(() => session.value.seat?.waiting ?? false);
/** What the player has given up without the server's word for it yet. */
export const leaving = computed(() => {
  const { wishes, seat } = session.value;
  return wishes.unqueue ? "queue" : seat && wishes.leave === seat.match ? "table" : null;
});
/** The server cannot reach its store, so play stands still. */
export const outage = computed(() => session.value.outage);
export const lostMatch = computed(() => session.value.lost);
export const queueRefusal = computed(() => session.value.queueRefusal);

export function dispatch(input: Input): void {
  const before = session.peek();
  const [after, ...effects] = step(before, input);
  batch(() => {
    session.value = after;
    // Tabs share what is kept. One that only looks on leaves it alone; one that plays on withdraws a stale wish.
    const wishes = JSON.stringify(keptWishes(after));
    const acted = input.type === "decide" || wishes !== JSON.stringify(keptWishes(before));
    if (acted && wishes !== JSON.stringify(kept.peek())) kept.value = keptWishes(after);
    const sent = effects.some(({ type }) => type === "send");
    if (sent || input.type === "tick" || !awaitsAnswer(after)) {
      clearTimeout(ticker);
      ticker = undefined;
    }
    if (awaitsAnswer(after)) ticker ??= setTimeout(() => dispatch({ type: "tick" }), TICK_MS);
    effects.forEach(perform);
  });
}

function perform(effect: Effect): void {
  if (effect.type === "send") socket.send(effect.message);
  else if (effect.type === "probe") socket.probe();
  else if (effect.type === "tell") notify(inWords(effect.news), remedy(effect.news));
  else if (!staysPut(address.peek())) navigate(pathTo(effect.to), { replace: onTheWay(address.peek()) });
}

function remedy(news: News): Notice["action"] {
  if (news.kind !== "refused" || news.error.reason?.key !== "playing_elsewhere") return undefined;
  return { label: t("go_on_anyway"), run: () => socket.send({ type: "unpause", anyway: true }) };
}

function sendFromTable(message: ClientMessage): void {
  const match = feed.view.peek()?.match;
  if (match && (message.type === "roll" || message.type === "move"))
    dispatch({ type: "decide", match, message });
  else if (match && message.type === "rematch") dispatch({ type: "rematch", match });
  else socket.send(message);
}

/** Resolves once a condition on signals holds. */
export function until(holds: () => boolean): Promise<void> {
  let stop = () => {};
  return new Promise<void>((resolve) => {
    stop = effect(() => {
      if (holds()) resolve();
    });
  }).finally(() => stop());
}

/** Resolves once the socket is open, making a guest if there is none yet. */
export function signedIn(): Promise<void> {
  socket.open();
  return until(() => session.value.open);
}

address.subscribe((now) => dispatch({ type: "screen", screen: screenAt(now) }));
socket.status.subscribe((status) => status === "open" || dispatch({ type: "down" }));
feed.follow((view) => {
  dispatch({ type: "view", view });
  // Not while an answer is awaited, which would come on the link that is left.
  if (view && view.match === seatedIn.peek() && !awaitsAnswer(session.peek())) {
    socket.steer(view.code ?? view.match);
  }
});
socket.listen((message) => {
  batch(() => {
    const stopped = message.type === "left" && message.match === feed.view.peek()?.match;
    if (stopped || message.type === "unwatched") feed.view.value = null;
    dispatch({ type: "heard", message });
  });
});
