import { render } from "preact";
import { act } from "preact/test-utils";
import { expect, test, vi } from "vitest";
import type { Setup } from "../src/protocol";
import { plainSetup, setupQuery, withQuery } from "../src/setup/choices";
import { UsualLength } from "../src/setup/UsualLength";
import { optionsInPlay } from "../src/setup/words";

const ludo = (query: string, houseRules = true) =>
  withQuery(plainSetup("ludo"), new URLSearchParams(query), houseRules);

test.each([
  ["players=6&teams=true&team_size=3", "players=6&team_size=3&teams=true"],
  ["players=4&teams=true&team_size=3&partner_rolls=true", "players=4&partner_rolls=true&teams=true"],
  ["players=5&teams=true&team_size=3&partner_rolls=true", "players=5"],
  ["players=6&team_size=3&partner_rolls=true", "players=6"],
])("%s keeps only what the engine would take", (query, kept) => {
  expect(setupQuery(ludo(query))).toBe(kept);
});

test("a public queue has no table for six", () => {
  expect(ludo("players=6", false).players).toBe(2);
});

test("three pairs can play on for places, and two threes cannot", () => {
  expect(optionsInPlay(ludo("players=6&teams=true"))).toContain("play_on");
  expect(optionsInPlay(ludo("players=6&teams=true&team_size=3"))).not.toContain("play_on");
});

test("a match of over 45 minutes is offered the least change that shortens it enough", async () => {
  const root = document.createElement("div");
  const rolls = async ({ options, players }: Setup) => Number(options.tokens) * players * 45;
  const draw = (setup: Setup) =>
    act(() => render(<UsualLength {...{ setup, rolls }} onChange={draw} />, root));
  await draw(ludo("players=6"));
  await vi.waitFor(() =>
    expect(root.querySelector("button")?.textContent).toBe("Quick game: about 36 min2 tokens and One out"),
  );
  root.querySelector("button")?.click();
  await vi.waitFor(() => expect(root.textContent?.trim()).toBe("Usually about 36 minutes (540 rolls)"));
  await draw(ludo("players=4"));
  await vi.waitFor(() => expect(root.querySelector("button")?.textContent).toContain("3 tokens"));
});
