/** Options in words. The catalogue names them; the texts are looked up by those names. */

import { gameInfo } from "../app/games";
import { timeSpan } from "../i18n/spans";
import type { Options, Setup } from "../protocol";
import { changedOptions, jumpsOf, LARGEST_TEAM_TABLE } from "./choices";
import { t } from "./text";

type Key = Parameters<typeof t>[0];
type Value = Options[string];

export const optionName = (name: string) => t(`option.${name}` as Key);
export const valueName = (name: string, value: Value) =>
  typeof value === "string" ? t(`value.${name}.${value}` as Key) : String(value);

/** The rule as a whole sentence. */
export function ruleSentence(name: string, value: Value, options: Options = {}): string {
  if (name === "tokens" && options.teams) return t("rule.tokens.teams", { count: Number(value) });
  if (name === "team_size") return t(`rule.team_size.${value}` as Key);
  if (name === "board" && jumpsOf(options)?.length === 0) return t("board.empty");
  if (typeof value === "number") return t(`rule.${name}` as Key, { count: value });
  return t(`rule.${name}.${value}` as Key);
}

/** A word or two for each option that is not the default. */
export function ruleTags(setup: Setup): string[] {
  return changedOptions(setup)
    .filter(([name]) => optionsInPlay(setup).includes(name))
    .map(([name, value]) =>
      typeof value === "number"
        ? t(`tag.${name}` as Key, { count: value })
        : t(`tag.${name}.${value}` as Key),
    );
}

export function isHouseRule({ game }: Setup, name: string, value: Value): boolean {
  return !gameInfo(game).options[name]?.public.some((each) => each === value);
}

export const playersText = (count: number) => t("players.count", { count });

export function timerName(seconds: number): string {
  if (!seconds) return t("timer.none");
  if (seconds >= 3600) return timeSpan(seconds);
  return seconds % 60 ? t("seconds", { count: seconds }) : t("minutes", { count: seconds / 60 });
}

/** The names of the options that make a difference. Two teams win or lose, so they play for no places. */
export function optionsInPlay({ game, players, options }: Setup): string[] {
  const teams = options.teams === true;
  const matters: Record<string, boolean> = {
    team_size: teams && players === LARGEST_TEAM_TABLE,
    partner_rolls: teams,
    play_on: !teams || players > 2 * Number(options.team_size ?? 2),
  };
  return Object.keys(gameInfo(game).options).filter((name) => matters[name] ?? true);
}
