/** What offline play keeps in the browser. docs/offline.md describes each format. */

import { batch } from "@preact/signals";
import { isGameName } from "../app/games";
import { stored } from "../app/storage";
import type { GameName, Setup } from "../protocol";
import type { EngineSeat } from "./engine/calls";

/** Enough for the engine to play a match again: it never asks a die or a bot twice. */
export interface SavedMatch extends Setup {
  match: string;
  round: number;
  seats: EngineSeat[];
  /** A digit for each die rolled, and a letter from `a` for each token chosen. */
  decisions: string;
  /** Null until the match is over. */
  ranks: number[] | null;
  /** When it was last played, in milliseconds since the epoch. */
  at: number;
  /** A hint or a take-back was used, so the match says nothing of anyone's skill. */
  coached?: true;
}

export interface Sitting extends SavedMatch {
  /** Rounds won by each seat. */
  score: number[];
  /** The tab that plays it; any other stands aside. */
  tab: string;
  /** Only with a coach: where in `decisions` a person chose a token. */
  choices?: number[];
}

export interface Tally {
  game: GameName;
  /** The strongest computer's level, COMPUTER in a game without levels, or PEOPLE if there was none. */
  against: string;
  played: number;
  /** Matches in which a person came first. */
  won: number;
}

export const PEOPLE = "people";
export const COMPUTER = "computer";
const ID_PREFIX = "local-";
const REPLAYS_KEPT = 30;

function listOf<T>(value: unknown, accepts: (item: T) => boolean): boolean {
  return Array.isArray(value) && value.every((item) => item !== null && accepts(item));
}

function isSavedMatch(saved: SavedMatch): boolean {
  return (
    isGameName(saved.game) &&
    typeof saved.match === "string" &&
    typeof saved.decisions === "string" &&
    /^[1-6a-d]*$/.test(saved.decisions) &&
    [saved.round, saved.at].every(Number.isSafeInteger) &&
    listOf<EngineSeat>(saved.seats, (seat) => typeof seat.name === "string") &&
    saved.seats.length === saved.players &&
    (saved.ranks === null || listOf(saved.ranks, Number.isInteger))
  );
}

export const sitting = stored<Sitting | null>(
  "offline.match",
  1,
  null,
  (value) =>
    value === null ||
    listOf<Sitting>(
      [value],
      (it) =>
        isSavedMatch(it) && [it.score, it.choices ?? []].every((list) => listOf(list, Number.isInteger)),
    ),
);

/** Finished matches, newest first. */
export const replays = stored<SavedMatch[]>("offline.replays", 1, [], (value) => listOf(value, isSavedMatch));

export const tallies = stored<Tally[]>("offline.records", 1, [], (value) =>
  listOf<Tally>(value, ({ game, played, won }) => isGameName(game) && [played, won].every(Number.isInteger)),
);

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

export function isLocalMatch(match: string): boolean {
  return match.startsWith(ID_PREFIX);
}

/** What starting another match would end. */
export function atStake(): "series" | "match" | null {
  const saved = sitting.peek();
  if (saved?.score.some(Boolean)) return "series";
  return saved?.decisions && !saved.ranks ? "match" : null;
}

/** Saves a match that has yet to start, in place of the one saved before. */
export function seatPlayers(
  { game, options }: Setup,
  seats: EngineSeat[],
  round = 1,
  score?: number[],
  coach = false,
): void {
  sitting.value = {
    match: ID_PREFIX + randomId(),
    game,
    players: seats.length,
    options,
    round,
    seats,
    decisions: "",
    ranks: null,
    at: Date.now(),
    score: score ?? seats.map(() => 0),
    tab: "",
    ...(coach && { choices: [] }),
  };
}

/** Saves a match's last decision together with its replay, the score and the records. */
export function finish({ score, tab, choices, ...match }: Sitting, ranks: number[], against: string): void {
  const { game, seats } = match;
  batch(() => {
    sitting.value = {
      ...match,
      ranks,
      tab,
      choices,
      score: score.map((won, seat) => won + Number(ranks[seat] === 1)),
    };
    replays.value = [{ ...match, ranks }, ...replays.peek()].slice(0, REPLAYS_KEPT);
    if (seats.every((seat) => seat.bot)) return;
    const old = tallies.peek().find((tally) => tally.game === game && tally.against === against);
    const won = seats.some(({ bot }, seat) => !bot && ranks[seat] === 1);
    tallies.value = [
      ...tallies.peek().filter((tally) => tally !== old),
      { game, against, played: (old?.played ?? 0) + 1, won: (old?.won ?? 0) + Number(won) },
    ];
  });
}
