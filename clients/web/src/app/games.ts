import catalogue from "virtual:games";
import type { GameInfo, GameName, Options } from "../protocol";

/** The engine and the server may know a game before the page has a board for it. Such a game is never offered. */
const DRAWN: Record<GameName, true> = { snakes: true, ludo: true };

export const GAME_NAMES: GameName[] = catalogue.map((info) => info.game).filter((game) => DRAWN[game]);

export function isGameName(name: unknown): name is GameName {
  return GAME_NAMES.some((known) => known === name);
}

export function gameInfo<G extends GameName>(game: G): Extract<GameInfo, { game: G }> {
  return catalogue.find((info) => info.game === game) as Extract<GameInfo, { game: G }>;
}

export function defaultOptions(game: GameName): Options {
  const options = Object.entries(gameInfo(game).options).filter(([, option]) => option.values?.length);
  return Object.fromEntries(options.map(([name, option]) => [name, option.default]));
}
