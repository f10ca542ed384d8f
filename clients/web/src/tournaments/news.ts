/** What a player should be told between one reading of their tournament and the next. */

import { playerName } from "../i18n/names";
import type { Tournament, TournamentSummary } from "../protocol";
import { t } from "./text";
import { titleOf } from "./words";

/** Whether the player has more to do in a tournament. */
export function concerns(
  status: Tournament["status"],
  organiser: boolean,
  state: TournamentSummary["state"],
) {
  return status !== "finished" && (organiser || state === "in" || state === "applying");
}

/** What the player is looking at. The tournament's page says where they stand, and its table shows a pause. */
export type Viewing = "page" | "table" | "other";

export function news(before: Tournament, now: Tournament, viewing: Viewing): string[] {
  const [was, me] = [before.me, now.me];
  if (!was || !me || !concerns(before.status, was.organiser, was.state)) return [];
  const lines: string[] = [];
  if (!me.organiser && was.entrant && me.entrant && was.entrant.name !== me.entrant.name) {
    lines.push(t("news.renamed", { name: playerName(me.entrant.name) }));
  }
  const sameRound = before.phase === "round" && now.phase === "round" && before.round === now.round;
  if (!me.organiser && sameRound && extended(before, now)) lines.push(t("news.extended"));
  if (viewing === "page") return lines;

  if (me.state && me.state !== was.state) {
    lines.push(t(me.state === "in" ? "news.admitted" : `you.${me.state}`));
  }
  if (now.applicants.length > before.applicants.length) {
    lines.push(t("applicants", { count: now.applicants.length }));
  }
  if (now.status === "finished")
    lines.push(t(now.round ? "news.over" : "news.cancelled", { name: titleOf(now) }));
  else if (now.paused !== before.paused && viewing !== "table")
    lines.push(t(now.paused ? "paused.text" : "news.resumed"));
  else if (now.ending && !before.ending) lines.push(t("ending"));
  return lines;
}

function extended(before: Tournament, now: Tournament): boolean {
  const later = (field: "until" | "remaining") => (now[field] ?? 0) > (before[field] ?? Infinity);
  return later("until") || later("remaining");
}
