/** Where this player stands with the server: who they are, their ticket, their seat, the match on screen. */

import { batch, signal } from "@preact/signals";
import { notify } from "../app/notices";
import { address, navigate } from "../app/router";
import { language } from "../i18n";
import { witness } from "../proof/witness";
import type { ClientMessage, Player, Received, ServerMessage, Setup } from "../protocol";
import { MatchFeed, type MatchView, SET_AUTO_REF } from "../table/feed";
import { DECISION_REF, resending } from "./resend";
import { Socket } from "./socket";
import { t } from "./text";

export const socket = new Socket(() => notify(t("signed_out")));
export const feed = new MatchFeed(witness(resending(socket), socket.now));

export const player = signal<Player | null>(null);
export const ticket = signal<(Setup & { waiting: number }) | null>(null);
/** The unfinished match where the player has a seat. */
export const seatedIn = signal<string | null>(null);
/** The server cannot reach its store, so play stands still. */
export const outage = signal(false);
/** Why a match cannot be shown. Nothing asks for it again until its screen is reopened. */
export const lostMatch = signal<{ match: string; reason: string } | null>(null);

const WATCH_REF = "watch";
const ASK_REF = "ask";
/** Screens that only lead to a table, so that Back should skip them. */
const ON_THE_WAY = /^\/(queue|join|host|match)\//;
let onScreen: string | null = null;
/** The match that the socket follows, or has been asked to. */
let followed: string | null = null;
/** A seat that the player held before this page was opened on some other screen, which it should not take over. */
let quietSeat: string | null = null;

export const matchPath = (match: string) => `/match/${match}`;

/** Follows a match while it is on screen. Returns the function to call when it no longer is. */
export function showMatch(match: string): () => void {
  onScreen = match;
  lostMatch.value = null;
  socket.open();
  steer();
  return () => {
    if (onScreen !== match) return;
    onScreen = null;
    const view = feed.view.peek();
    if (view?.match === match && view.seat === null && !seatedIn.peek()) {
      followed = null;
      feed.view.value = null;
      socket.send({ type: "unwatch" });
    }
    steer();
  };
}

/** A socket follows one match: the one on screen, or else the player's own. */
function steer(): void {
  const wanted = [onScreen, seatedIn.peek()].find((match) => match && match !== lostMatch.peek()?.match);
  if (!wanted || wanted === followed || socket.status.peek() !== "open") return;
  followed = wanted;
  socket.send({ type: "watch", match: wanted, ref: WATCH_REF });
}

/** Sends a request that a snapshot answers. Rejects with a sentence for the player. */
export function ask(message: ClientMessage): Promise<Received<"snapshot">> {
  return new Promise((resolve, reject) => {
    const stops = [
      socket.listen((reply) => {
        if (reply.type === "snapshot") settle(() => resolve(reply));
        if (reply.type === "error" && reply.ref === ASK_REF) settle(() => reject(explain(reply)));
      }),
      socket.status.subscribe((status) => {
        if (status !== "open") queueMicrotask(() => settle(() => reject(t("link.lost"))));
      }),
    ];
    function settle(outcome: () => void): void {
      for (const stop of stops) stop();
      outcome();
    }
    socket.send({ ...message, ref: ASK_REF });
  });
}

/** Resolves once the socket is open, making a guest if there is none yet. */
export async function signedIn(): Promise<Player> {
  socket.open();
  if (socket.status.peek() === "open") return player.peek() as Player;
  return new Promise((resolve) => {
    const stop = socket.listen((message) => {
      if (message.type !== "welcome") return;
      stop();
      resolve(message.player);
    });
  });
}

const TRANSLATED = ["not_found", "room_full", "already_seated", "not_host", "unavailable"] as const;

/** The server's own words are English, so the common refusals are said in the player's language. */
export function explain({ code, message }: { code: string; message: string }): string {
  // Its words for a limit name the cause, which is worth keeping where they can be read.
  if (code === "rate_limited" && language.peek() !== "en") return t("error.rate_limited");
  const known = TRANSLATED.find((each) => each === code);
  return known ? t(`error.${known}`) : message;
}

function welcomed(welcome: Received<"welcome">): void {
  const opening = !player.peek();
  if (opening && !/^\/($|queue\/)/.test(address.peek())) quietSeat = welcome.match;
  const previous = seatedIn.peek();
  followed = welcome.match;
  outage.value = false;
  player.value = welcome.player;
  ticket.value = welcome.ticket && { waiting: ticket.peek()?.waiting ?? 1, ...welcome.ticket };
  seatedIn.value = welcome.match;
  if (welcome.match && welcome.match !== previous && welcome.match !== quietSeat) goToTable(welcome.match);
  steer();
}

function goToTable(match: string): void {
  onScreen = null;
  if (address.peek() === matchPath(match)) onScreen = match;
  else navigate(matchPath(match), { replace: ON_THE_WAY.test(address.peek()) });
}

function noteSeat({ match, seat, state }: MatchView): void {
  const seated = seat !== null && (state.status === "waiting" || state.status === "playing");
  if (!seated || state.seats[seat]?.left) {
    if (seatedIn.peek() === match) seatedIn.value = null;
  } else if (seatedIn.peek() !== match) {
    batch(() => {
      ticket.value = null;
      seatedIn.value = match;
      goToTable(match);
    });
  }
}

function left({ match, reason }: Received<"left">): void {
  if (seatedIn.peek() === match) seatedIn.value = null;
  if (followed === match) followed = null;
  if (feed.view.peek()?.match === match) feed.view.value = null;
  if (match === onScreen) {
    if (reason === "left") navigate("/", { replace: true });
    lostMatch.value = { match, reason };
  } else if (reason === "removed") {
    notify(t("removed"));
  }
  steer();
}

function refused(error: Received<"error">): void {
  if (error.ref === WATCH_REF && followed) {
    lostMatch.value = { match: followed, reason: error.code === "not_found" ? "gone" : explain(error) };
    if (error.code === "not_found" && seatedIn.peek() === followed) seatedIn.value = null;
    followed = null;
  } else if (error.ref === DECISION_REF) {
    // A roll that lost to the timer, or that will be resent, needs no words.
    if (error.code !== "stale_turn" && error.code !== "unavailable") notify(explain(error));
  } else if (error.ref === SET_AUTO_REF) {
    notify(error.code === "illegal_move" ? t("error.too_soon") : explain(error));
  } else if (!error.ref) {
    notify(explain(error));
  }
}

function receive(message: ServerMessage): void {
  switch (message.type) {
    case "welcome":
      welcomed(message);
      break;
    case "queued":
      ticket.value = message;
      break;
    case "unqueued":
      ticket.value = null;
      break;
    case "snapshot":
      followed = message.match;
      if (lostMatch.peek()?.match === message.match) lostMatch.value = null;
      break;
    case "unwatched":
      // A seat may have come while the request was on its way.
      if (followed === seatedIn.peek()) followed = null;
      steer();
      break;
    case "left":
      left(message);
      break;
    case "outage":
      outage.value = message.active;
      break;
    case "error":
      refused(message);
  }
}

socket.listen((message) => batch(() => receive(message)));
feed.follow(noteSeat);
