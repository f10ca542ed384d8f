/** Importing this follows the player's own tournament from any screen, and tells them what changes. */

import { token } from "../app/api";
import { notify } from "../app/notices";
import { address, navigate } from "../app/router";
import { tournamentCode } from "../home/code";
import { hear } from "../online/request";
import { screenAt, staysPut } from "../online/screens";
import { feed } from "../online/session";
import type { Tournament } from "../protocol";
import { ownCode, tournamentPath, tracker } from "./current";
import { concerns, news } from "./news";
import { readOwn } from "./summaries";
import { t } from "./text";

async function findOwn(): Promise<void> {
  const { tournaments } = await readOwn();
  const own = tournaments.filter(({ status, organiser, state }) => concerns(status, organiser, state));
  ownCode.value ??= (own.find(({ status }) => status === "playing") ?? own[0])?.code ?? null;
}

const lastSeen = new Map<string, Tournament>();

function tell(before: Tournament, now: Tournament): void {
  const here = address.peek();
  const atTable = screenAt(here).kind === "match" && feed.view.peek()?.state.tournament?.code === now.code;
  const viewing = atTable ? "table" : tournamentCode(here) === now.code ? "page" : "other";
  // Whoever has lost their place may not be looking, so that notice waits for them.
  const ousted = now.me?.state === "removed" || now.me?.state === "dropped";
  const open = { label: t("tournament"), run: () => navigate(tournamentPath(now.code)) };
  for (const line of news(before, now, viewing)) notify(line, ousted ? open : undefined);
}

function see(now: Tournament | null): void {
  if (!now) return;
  const before = lastSeen.get(now.code);
  lastSeen.set(now.code, now);
  if (before && !staysPut(address.peek())) tell(before, now);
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
