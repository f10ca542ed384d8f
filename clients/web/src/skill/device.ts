/** Skill on this device. Each finished Ludo match is scored once by the engine, from its saved replay. */

import { computed } from "@preact/signals";
import { stored } from "../app/storage";
import { ask, EngineError, newHandle, release } from "../offline/engine";
import { defaultName } from "../offline/lineup";
import { replays, type SavedMatch } from "../offline/saved";
import type { Career, Summary } from "./summary";

export interface Person {
  /** Empty for the first person at a table who typed no name, in whatever seat and language. */
  name: string;
  career: Career;
  summary: Summary;
}

const MOST_PEOPLE = 12;

/** `people` has whoever played last first. `scored` names the replays that have been counted. */
export const onDevice = stored<{ people: Person[]; scored: string[] }>(
  "offline.skill",
  1,
  { people: [], scored: [] },
  (value) => {
    const { people, scored } = (value ?? {}) as { people?: Person[]; scored?: string[] };
    return (
      Array.isArray(scored) &&
      Array.isArray(people) &&
      people.every((person) => typeof person?.name === "string" && person.career && person.summary?.trend)
    );
  },
);

/** Newest first. */
export const unscored = computed(() =>
  replays.value.filter(
    (saved) =>
      saved.game === "ludo" &&
      !saved.coached &&
      saved.seats.some(({ bot }) => !bot) &&
      !onDevice.value.scored.includes(saved.match),
  ),
);

function peopleAt({ seats }: SavedMatch): { seat: number; name: string }[] {
  return seats
    .flatMap(({ bot, name }, seat) => (bot ? [] : [{ seat, name }]))
    .map(({ seat, name }, at) => ({ seat, name: !at && name === defaultName(false, seat) ? "" : name }));
}

async function withMatch(people: Person[], saved: SavedMatch): Promise<Person[]> {
  const { players, options, round, decisions } = saved;
  const handle = newHandle();
  try {
    await ask("open_scoring", { handle, players, options, round, decisions });
    while (!(await ask("advance_scoring", { handle })));
    for (const { seat, name } of peopleAt(saved).reverse()) {
      const career = people.find((person) => person.name === name)?.career ?? null;
      const extended = await ask("extend_career", { handle, seat, career });
      people = [{ name, ...extended }, ...people.filter((person) => person.name !== name)];
    }
    return people.slice(0, MOST_PEOPLE);
  } catch (error) {
    // A replay that the rules refuse will never be scored, and must not hold up the later ones.
    if (error instanceof EngineError && !error.code.startsWith("engine_")) return people;
    throw error;
  } finally {
    release(handle);
  }
}

async function scoreAll(): Promise<void> {
  for (let saved = unscored.peek().at(-1); saved; saved = unscored.peek().at(-1)) {
    const before = onDevice.peek();
    const people = await withMatch(before.people, saved);
    // Another tab may have counted it meanwhile.
    if (onDevice.peek() !== before) continue;
    const kept = before.scored.filter((id) => replays.peek().some(({ match }) => match === id));
    onDevice.value = { people, scored: [...kept, saved.match] };
  }
}

let working: Promise<void> | null = null;

/** Scores what is not scored yet, in steps short enough for a match to go on between them. */
export function catchUp(): Promise<void> {
  working ??= scoreAll().finally(() => {
    working = null;
  });
  return working;
}
