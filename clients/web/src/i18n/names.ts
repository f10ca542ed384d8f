/** The server makes up names in English: "Brave Otter" for a guest, "Otter Bot" for a bot, and "Deleted Player". */

import { translated } from ".";

interface Words {
  guest: string;
  bot: string;
  deleted: string;
  /** Masculine, then feminine where that differs. */
  moods: Record<string, string[]>;
  masculine: Record<string, string>;
  feminine: Record<string, string>;
}

const shown = translated<Words | null>(null, import.meta.glob("./names/{hi,es,ar}.json"));

/** A player's name as this reader should see it. Any name that the server could not have made up stays as it is. */
export function playerName(name: string): string {
  const words = shown.value.entries;
  const [, first, second] = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/.exec(name) ?? [];
  if (!words || !first || !second) return name;
  if (name === "Deleted Player") return words.deleted;
  const bot = second === "Bot";
  const kind = bot ? first : second;
  const animal = words.masculine[kind] ?? words.feminine[kind];
  const mood = words.moods[first]?.at(kind in words.feminine ? -1 : 0);
  if (!animal) return name;
  if (bot) return words.bot.replace("{animal}", animal);
  return mood ? words.guest.replace("{animal}", animal).replace("{mood}", mood) : name;
}
