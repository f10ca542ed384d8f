import { beforeEach, expect, test } from "vitest";
import { timeSpan } from "../src/i18n/spans";
import type { GameEvent, HeldMatch } from "../src/protocol";
import { plainSetup, withQuery } from "../src/setup/choices";
import { lastVisit, noteHeld, noteTold, unseen, visits } from "../src/slow/visits";
import { headlines } from "../src/slow/words";

const held = (match: string) => ({ match, game: "ludo" }) as HeldMatch;
const rolled: GameEvent = { type: "rolled", seat: 1, die: 3, nonce: "", by: "auto" };
const moved: GameEvent = { type: "moved", seat: 1, token: 0, from: 0, to: 3, path: [1, 2, 3] };
const captured: GameEvent = { type: "captured", seat: 0, token: 1, from: 29 };

beforeEach(() => {
  visits.value = [];
});

test("a visit shows what is new, from the roll of a choice that was open", () => {
  const events = [{ type: "seated", seat: 1 } as const, rolled, moved, captured];
  expect(unseen(events, 2)).toEqual([rolled, moved, captured]);
  expect(unseen(events, 4)).toEqual([]);
  expect(unseen(events.slice(0, 1), 0)).toEqual([]);
  expect(headlines(events, 0)).toEqual(["You lost 1 token to a capture."]);
  expect(headlines(events, 1)).toEqual([]);
});

test("a match that leaves the list has ended, once, and only for the player whose list it is", () => {
  noteHeld("asha", [held("a"), held("b"), held("c")]);
  noteTold("c");
  noteHeld("ben", []);
  expect(lastVisit("a")?.stage).toBe("held");
  noteHeld("asha", [held("b")]);
  expect(["a", "b", "c"].map((match) => lastVisit(match)?.stage)).toEqual(["ended", "held", "told"]);
});

test("the time left is not overstated", () => {
  expect([259_200, 172_000, 86_400, 86_000, 3000, -5].map((seconds) => timeSpan(seconds))).toEqual([
    "3 days",
    "47 hours",
    "1 day",
    "23 hours",
    "50 minutes",
    "1 minute",
  ]);
});

test("a queue's address takes the quick rules only together", () => {
  const tokens = (query: string) =>
    withQuery(plainSetup("ludo"), new URLSearchParams(query), false).options.tokens;
  expect([tokens("tokens=2&start_out=true"), tokens("tokens=2")]).toEqual([2, 4]);
});
