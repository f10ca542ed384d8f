/** A tournament in words. */

import { ApiError } from "../app/api";
import { t as common } from "../app/text";
import { formatNumber } from "../i18n";
import { playerName } from "../i18n/names";
import { explain as explainRefusal } from "../online/words";
import type { Entrant, Tournament } from "../protocol";
import type { IconName } from "../ui";
import { t } from "./text";

const ERRORS = [
  "offline",
  "database_off",
  "not_organiser",
  "too_few",
  "tournament_full",
  "entries_closed",
  "removed",
  "wrong_phase",
  "name_removed",
] as const;

export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) return t("error.offline");
  if (error.code === "bad_message" && error.message.includes("`name`")) return t("error.name");
  const known = ERRORS.find((each) => each === error.code);
  return known ? t(`error.${known}`) : explainRefusal(error).replaceAll("`", "");
}

export function titleOf({ name, game }: Pick<Tournament, "name" | "game">): string {
  return name || t("unnamed", { game: common(`game.${game}`) });
}

export const entrantName = (name: string) => (name ? playerName(name) : t("deleted"));

export const figure = (value: number) => formatNumber(value, { maximumFractionDigits: 2 });

/** The plural is picked by the number, and the reader's own decimal mark is shown. */
export const pointsText = (points: number) => t("points.count", { count: points, points: figure(points) });

export function roundName({ round, rounds, is_final }: Tournament): string {
  return is_final ? t("final") : t("round_of", { round, rounds });
}

/** Where the tournament as a whole has come to. */
export function phaseName(tournament: Tournament): string {
  const { phase, round } = tournament;
  if (phase === "entry") return t("phase.entry");
  if (phase === "over") return t(round ? "phase.over" : "phase.cancelled");
  if (phase === "break") return round ? t("phase.break", { round }) : t("phase.starting");
  return roundName(tournament);
}

/** Before a first result the order is only that of the draw. */
export const placeMark = ({ rank, played }: Pick<Entrant, "rank" | "played">) => (played ? rank : "–");

export function placeText({ me, entrants, round }: Tournament): string {
  if (!me?.entrant?.played || !round) return "";
  return t("your_place", { rank: me.entrant.rank, entrants, points: pointsText(me.entrant.points) });
}

export interface Situation {
  icon: IconName;
  title: string;
  text: string;
}

/** What this reader most needs to know. */
export function situation(tournament: Tournament): Situation {
  const { me, phase, status, paused, round } = tournament;
  const state = me?.state;
  if (status === "finished") {
    if (!round) return { icon: "flag", title: t("phase.cancelled"), text: t("cancelled.text") };
    const won = me?.entrant?.rank === 1;
    const text = [tournament.ending && t("ended_early"), placeText(tournament)].filter(Boolean).join(" ");
    return { icon: "trophy", title: t(won ? "you.won" : "phase.over"), text };
  }
  if (state && state !== "in") {
    return {
      icon: state === "applying" ? "clock" : "flag",
      title: t(`you.${state}`),
      text: t(`you.${state}.text`),
    };
  }
  if (paused) return { icon: "pause", title: t("paused"), text: t("paused.text") };
  if (phase === "entry") {
    if (state) return { icon: "check", title: t("you.in"), text: t("you.in.text") };
    return {
      icon: "people",
      title: t("phase.entry"),
      text: `${common(`game.${tournament.game}`)} · ${t("entered", { count: tournament.entrants })}`,
    };
  }
  const text = [placeText(tournament), outlook(tournament)].filter(Boolean).join(" ");
  return { icon: phase === "break" ? "clock" : "die", title: phaseName(tournament), text };
}

function outlook({ me, phase, held, ending, is_final, tables_playing }: Tournament): string {
  if (ending) return t("ending");
  if (held) return t("held");
  if (phase === "break") return me?.state ? t("you.in.text") : "";
  if (me?.state && !me.match) return t(is_final ? "you.not_in_final" : "you.next_round");
  return t("tables_playing", { count: tables_playing });
}

/** To the nearest minute, or in seconds if it is under one. */
export function duration(seconds: number): string {
  const [unit, count] = seconds < 60 ? ["second", seconds] : ["minute", seconds / 60];
  return formatNumber(Math.round(count), { style: "unit", unit, unitDisplay: "long" });
}
