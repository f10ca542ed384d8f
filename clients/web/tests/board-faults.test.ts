import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { language, textsLoaded } from "../src/i18n";
import { refusalText } from "../src/setup/boardFaults";

const source = readFileSync("../../engine/dicehall_engine/snakes/boards.py", "utf8");
const keys = [...source.matchAll(/_fault\(\s*"\w+",\s*"(\w+)"/g)]
  .map(([, key]) => `board.${key}`)
  .flatMap((key) => (key.endsWith("_") ? [`${key}start`, `${key}end`] : key));
const values = { jump: 1, most: 1, count: 1, square: 1, start: 1, last: 1 };

test("each reason that the engine has for refusing a board is said in the player's language", async () => {
  language.value = "hi";
  await textsLoaded();
  expect(keys.length).toBeGreaterThan(8);
  for (const key of keys) {
    expect(refusalText({ message: "English", reason: { key, values } }), key).not.toMatch(/[a-z]/);
  }
});

test("a reason from a later release is given in the engine's own words", () => {
  expect(refusalText({ message: "Too steep.", reason: { key: "board.steep", values } })).toBe("Too steep.");
});
