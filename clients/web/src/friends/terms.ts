/** What a tap on Challenge offers: the game, rules and pace last chosen. */

import { GAME_NAMES } from "../app/games";
import { storedChoice } from "../app/storage";
import { t as common } from "../app/text";
import type { Setup } from "../protocol";
import { lastSetup } from "../setup/choices";
import { ruleTags, timerName } from "../setup/words";
import { t } from "./text";

export const LIVE_TIMERS = [15, 30, 60, 0];
export const SLOW_TIMERS = [3600, 86_400, 259_200];
export const isSlow = (seconds: number) => seconds >= Math.min(...SLOW_TIMERS);

export const game = storedChoice("challenge.game", GAME_NAMES, "ludo");
export const timer = storedChoice("challenge.timer", [...LIVE_TIMERS, ...SLOW_TIMERS], 30);

export type Terms = Pick<Setup, "game" | "options"> & { turn_seconds: number };

export function ownTerms(): Terms {
  const { options } = lastSetup("challenge", game.value, true).read();
  return { game: game.value, options, turn_seconds: timer.value };
}

export function describe(terms: Terms): string {
  const pace = terms.turn_seconds ? t("a_turn", { time: timerName(terms.turn_seconds) }) : t("no_timer");
  return [common(`game.${terms.game}`), ...ruleTags({ ...terms, players: 2 }), pace].join(" · ");
}
