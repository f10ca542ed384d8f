/** Importing this follows the player's own tournament from any screen, and tells them what changes. */

import { token } from "../app/api";
import { notify } from "../app/notices";
import { address } from "../app/router";
import { hear } from "../online/request";
import type { Tournament } from "../protocol";
import { ownCode, tournamentPath, tracker } from "./current";
import { concerns, news } from "./news";
import { readOwn } from "./summaries";

async function findOwn(): Promise<void> {
  const { tournaments } = await readOwn();
  const own = tournaments.filter(({ status, organiser, state }) => concerns(status, organiser, state));
  ownCode.value ??= (own.find(({ status }) => status === "playing") ?? own[0])?.code ?? null;
}

const lastSeen = new Map<string, Tournament>();

function see(now: Tournament | null): void {
  if (!now) return;
  const before = lastSeen.get(now.code);
  lastSeen.set(now.code, now);
  const inView = address.peek().startsWith(tournamentPath(now.code));
  if (before && !address.peek().endsWith("/wall")) for (const line of news(before, now, inView)) notify(line);
  if (now.me && concerns(now.status, now.me.organiser, now.me.state)) ownCode.value = now.code;
  else if (ownCode.peek() === now.code) ownCode.value = null;
}

token.subscribe((known) => {
  lastSeen.clear();
  ownCode.value = null;
  // With no database there is none to find.
  if (known) findOwn().catch(() => {});
});
hear("changed", ({ what }) => what === "tournaments" && findOwn().catch(console.warn));
tracker.tournament.subscribe(see);
