/** Between the page's addresses and the session's screens. */

import { isGameName } from "../app/games";
import type { Setup } from "../protocol";
import { plainSetup, setupQuery, withQuery } from "../setup/choices";
import type { Destination, Screen } from "./machine/state";

export const matchPath = (match: string) => `/match/${match}`;
export const queuePath = (setup: Setup) => `/queue/${setup.game}?${setupQuery(setup)}`;

/** A link in a sentence often takes the punctuation after it along. */
export const matchId = (linked: string) => linked.replace(/[.,;:!)\]]+$/, "");

export function screenAt(address: string): Screen {
  const [path = "", search] = address.split("?");
  const [, kind, name = ""] = /^\/(match|queue)\/([^/]+)\/?$/.exec(path) ?? [];
  if (kind === "match") return { kind, match: matchId(name) };
  if (kind === "queue" && isGameName(name)) {
    return { kind, setup: withQuery(plainSetup(name), new URLSearchParams(search), false) };
  }
  // A tournament's page, like the home page, is where a player waits to be taken to their seat.
  return { kind: /^\/(tournament\/[^/]+)?$/.test(path) ? "home" : "other" };
}

export function pathTo(to: Destination): string {
  if (to.kind === "setup") return `/play/${to.setup.game}?${setupQuery(to.setup)}`;
  return to.kind === "match" ? matchPath(to.match) : "/";
}

/** A TV or a tournament's wall goes on showing, whatever becomes of the seat of whoever's browser it is. */
export const staysPut = (address: string) => /^\/(tv\/|tournament\/[^/]+\/wall)/.test(address);

/** Screens that only lead to a table, so that Back should skip them. */
export const onTheWay = (address: string) => /^\/(queue|join|host|match|tournament)\//.test(address);
