/** Who sits in each seat, as chosen on the set-up screen and remembered for next time. */

import { computed } from "@preact/signals";
import { gameInfo } from "../app/games";
import { look } from "../app/settings";
import { stored } from "../app/storage";
import { seatNames } from "../boards/words";
import type { GameName, Setup } from "../protocol";
import type { EngineSeat } from "./engine/calls";
import { t } from "./text";

/** A seat keeps its name while a computer has it, and its level in a game that has none. */
export interface Pick {
  bot: boolean;
  level: string;
  name: string;
}

const MOST_SEATS = 6;
const LONGEST_NAME = 32;

const kept = stored<Pick[]>(
  "offline.lineup",
  1,
  [],
  (value) =>
    Array.isArray(value) &&
    value.every((pick) => typeof pick?.bot === "boolean" && typeof pick.name === "string"),
);

/** What is kept may be for fewer seats. */
export const lineup = computed(() =>
  Array.from(
    { length: MOST_SEATS },
    (_, seat) => kept.value[seat] ?? { bot: seat > 0, level: "medium", name: "" },
  ),
);

export function changeSeat(seat: number, changes: Partial<Pick>): void {
  kept.value = lineup.peek().map((pick, each) => (each === seat ? { ...pick, ...changes } : pick));
}

export function defaultName(bot: boolean, seat: number): string {
  return t(bot ? "name.computer" : "name.person", { seat: seat + 1 });
}

/** One person, in the first seat, against computers. */
export function seatComputers(): void {
  kept.value = lineup.peek().map((pick, seat) => ({ ...pick, bot: seat > 0 }));
}

/** As a reader counts: a Hindi syllable or an emoji is one character, however many code points it takes. */
function lengthOf(name: string): number {
  return [...(Intl.Segmenter ? new Intl.Segmenter().segment(name) : name)].length;
}

/** What is wrong with the people's names; empty if nothing is. */
export function nameFault(players: number): string {
  const picks = lineup.value.slice(0, players);
  const seat = picks.findIndex(({ bot, name }) => !bot && lengthOf(name.trim()) > LONGEST_NAME);
  return seat < 0 ? "" : t("name.too_long", { seat: seat + 1, most: LONGEST_NAME });
}

export function levelIn(game: GameName, { level }: Pick): string | null {
  const { levels } = gameInfo(game);
  return levels.find((known) => known === level) ?? levels[0] ?? null;
}

/** Namesakes are saved with their colours, for the screens that list players without a board. */
export function chosenSeats(setup: Setup): EngineSeat[] {
  const { game, players } = setup;
  const picks = lineup.peek().slice(0, players);
  const { die, token } = look.peek();
  const seats = picks.map((pick, seat) => ({
    id: `seat-${seat}`,
    name: (!pick.bot && pick.name.trim()) || defaultName(pick.bot, seat),
    bot: pick.bot,
    level: pick.bot ? levelIn(game, pick) : null,
    ...(pick.bot ? {} : { die, token }),
  }));
  const names = seatNames({ ...setup, seats });
  return seats.map((seat, number) => ({ ...seat, name: names[number] ?? seat.name }));
}
