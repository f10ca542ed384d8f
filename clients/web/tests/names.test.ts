import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

import { language, textsLoaded } from "../src/i18n";
import { playerName } from "../src/i18n/names";

const source = readFileSync("../../server/dicehall_server/accounts/names.py", "utf8");
const listed = (name: string) => new RegExp(`${name} = """([^"]+)"""`).exec(source)?.[1]?.split(/\s+/) ?? [];
const generated = listed("_ANIMALS").flatMap((animal) => [
  `${animal} Bot`,
  ...listed("_MOODS").map((mood) => `${mood} ${animal}`),
]);

async function speak(code: typeof language.value): Promise<void> {
  language.value = code;
  await textsLoaded();
}

test.each(["hi", "es", "ar"] as const)(
  "each name that the server makes up has its own in %s",
  async (code) => {
    await speak(code);
    expect(generated.length).toBeGreaterThan(1000);
    expect(generated.filter((name) => playerName(name) === name)).toEqual([]);
    expect(new Set(generated.map(playerName)).size).toBe(generated.length);
  },
);

test("a mood agrees with its animal", async () => {
  await speak("es");
  expect(["Golden Otter", "Golden Owl"].map(playerName)).toEqual(["Nutria Dorada", "Búho Dorado"]);
});

test("a deleted player is one in the reader's language", async () => {
  await speak("es");
  expect(playerName("Deleted Player")).toBe("Jugador eliminado");
});

test("chosen names stay as they are, and so does English", async () => {
  await speak("hi");
  const chosen = ["Asha", "Brave Asha", "Asha Otter", "Asha Bot", "brave otter", "constructor Bot"];
  expect(chosen.map(playerName)).toEqual(chosen);
  await speak("en");
  expect(playerName("Brave Otter")).toBe("Brave Otter");
});
