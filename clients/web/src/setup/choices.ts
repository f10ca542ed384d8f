/** Setups as a player chooses them: remembered, carried in a URL, and kept to what the catalogue offers. */

import type { Signal } from "@preact/signals";
import { defaultOptions, gameInfo } from "../app/games";
import { stored } from "../app/storage";
import { customBoard } from "../editor/board";
import type { GameName, Jump, Options, Setup } from "../protocol";

/** The sizes of table that teams can share out, and the one at which they may be threes. */
const TEAM_TABLES = [4, 6];
export const LARGEST_TEAM_TABLE = 6;

export function tableSizes(game: GameName, houseRules: boolean): number[] {
  return gameInfo(game)[houseRules ? "private_players" : "players"];
}

/** The nearest size that teams can play at. */
export function teamTable(players: number): number {
  return TEAM_TABLES.find((size) => size >= players) ?? LARGEST_TEAM_TABLE;
}

/** The setup without the options that the engine would refuse at its size, or without teams. */
export function consistent(setup: Setup): Setup {
  const { players, options } = setup;
  if (!("teams" in options)) return setup;
  const teams = options.teams === true && TEAM_TABLES.includes(players);
  const team_size = (teams && players === LARGEST_TEAM_TABLE && options.team_size) || 2;
  const partner_rolls = teams && options.partner_rolls === true;
  return { ...setup, options: { ...options, teams, team_size, partner_rolls } };
}

/** Reads `1-38,4-14`. Whether that makes a board is for the engine to say. */
function readJumps(text: string): Jump[] {
  return [...text.matchAll(/(\d+)-(\d+)/g)].map(([, from, to]) => [Number(from), Number(to)]);
}

export function jumpsOf(options: Options): Jump[] | undefined {
  return Array.isArray(options.jumps) ? options.jumps : undefined;
}

export function writeJumps(jumps: Jump[]): string {
  return jumps.map((jump) => jump.join("-")).join(",");
}

/** The options that differ from the defaults. */
export function changedOptions({ game, options }: Setup): [name: string, value: Options[string]][] {
  const defaults = defaultOptions(game);
  return Object.entries(options).filter(([name, value]) => name in defaults && value !== defaults[name]);
}

export function setupQuery(setup: Setup): string {
  const pairs = [["players", setup.players], ...changedOptions(setup).sort()];
  return pairs.map((pair) => pair.join("=")).join("&");
}

/** The query that gives the whole setup back, its own board included. */
export function formQuery(setup: Setup): string {
  const jumps = jumpsOf(setup.options);
  return setupQuery(setup) + (jumps ? `&jumps=${writeJumps(jumps)}` : "");
}

/** `base` with what the query says. Values that are not on offer are left as they were. */
export function withQuery(base: Setup, query: URLSearchParams, houseRules: boolean): Setup {
  const info = gameInfo(base.game);
  const options = { ...base.options };
  for (const [name, option] of Object.entries(info.options)) {
    const named = (houseRules ? option.values : option.public).find((each) => `${each}` === query.get(name));
    if (named !== undefined) options[name] = named;
  }
  // A queue takes the quick game's house rules, but only all together.
  const quick = Object.entries(info.quick ?? {});
  if (quick.every(([name, value]) => query.get(name) === `${value}`)) Object.assign(options, info.quick);
  const jumps = query.get("jumps");
  if (jumps !== null && houseRules && "board" in options) options.board = "custom";
  if (options.board !== "custom") delete options.jumps;
  else options.jumps = jumps === null ? (jumpsOf(options) ?? customBoard.peek()) : readJumps(jumps);
  const players =
    tableSizes(base.game, houseRules).find((count) => `${count}` === query.get("players")) ?? base.players;
  return consistent({ game: base.game, players, options });
}

export function plainSetup(game: GameName): Setup {
  return { game, players: 2, options: defaultOptions(game) };
}

const remembered = new Map<string, Signal<string>>();

/** The last setup used for a purpose, such as `queue`. It is kept as a query, which any release can read. */
export function lastSetup(purpose: string, game: GameName, houseRules: boolean) {
  const name = `setup.${purpose}.${game}`;
  const query = remembered.get(name) ?? stored(name, 1, "", (value) => typeof value === "string");
  remembered.set(name, query);
  return {
    read: () => withQuery(plainSetup(game), new URLSearchParams(query.peek()), houseRules),
    keep(setup: Setup) {
      query.value = formQuery(setup);
    },
  };
}
