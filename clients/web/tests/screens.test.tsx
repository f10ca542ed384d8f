/** Screens say what is true, whatever the server answers. */

import { type ComponentChild, render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import type { Me } from "../src/accounts/account";
import { Results } from "../src/accounts/Results";
import { Safekeeping } from "../src/accounts/Safekeeping";
import { token } from "../src/app/api";
import Home from "../src/home/Home";
import { changeSeat, chosenSeats } from "../src/offline/lineup";
import { ResumeCard } from "../src/offline/ResumeCard";
import { seatPlayers } from "../src/offline/saved";
import JoinRoom from "../src/online/JoinRoom";
import type { GameName, Setup } from "../src/protocol";
import { FinalRanks } from "../src/replay/FinalRanks";
import { LuckAndChoices } from "../src/replay/LuckAndChoices";
import ReplayScreen from "../src/replay/ReplayScreen";
import { OtherPlayers } from "../src/safety/OtherPlayers";
import { person, view } from "./online/wire";

vi.mock("idb-keyval", () => ({ createStore() {}, async get() {} }));

const GOOSE = "goose" as GameName;
const query = new URLSearchParams();

async function show(screen: ComponentChild, answer: object = {}): Promise<void> {
  vi.stubGlobal("fetch", async () => Response.json(answer));
  vi.stubGlobal(
    "WebSocket",
    class {
      close() {}
    },
  );
  await act(() => render(screen, document.body));
}

const says = (words: string | RegExp) =>
  vi.waitFor(() => expect(document.body.textContent).toMatch(words), 30_000);
const texts = (selector: string) => [...document.querySelectorAll(selector)].map((each) => each.textContent);

afterEach(() => act(() => render(null, document.body)));

test("the home page offers each game against the computer, by that name", async () => {
  await show(<Home />, { queues: [], matches: [], next: null });
  const links = [...document.querySelectorAll("a")].filter((a) => a.textContent === "Against the computer");
  expect(links.map((link) => link.getAttribute("href"))).toEqual([
    "#/offline/snakes?against=computer",
    "#/offline/ludo?against=computer",
  ]);
});

test.each([
  [true, "you can recover this account"],
  [false, "Recovery by email is off"],
])("a linked profile promises recovery only if the server sends mail: %s", async (mail, words) => {
  await show(<Safekeeping account={{ email: "asha@example.org" } as Me} query={query} />, { mail });
  await says(words);
  expect(texts(".safety")[0]).toContain("Linked to");
  expect(texts(".safety")[0]?.includes("recover")).toBe(mail);
});

test("a review says how many choices auto-play made, for that seat alone", async () => {
  const shares = { start: 0.5, luck: 0, choices: 0, others: 0, result: 0, decisions: 3, agreed: 2 };
  const split = [0, 7].map((auto_played) => ({ ...shares, auto_played }));
  await show(<LuckAndChoices state={view("a").state} split={split} />);
  expect(texts(".split")).toEqual([
    expect.not.stringContaining("auto-play"),
    expect.stringMatching(/auto-play.*7/),
  ]);
});

test("a replay lists the final ranks, and who left", async () => {
  const seats = [person("Asha", { left: true }), person("Ben")];
  await show(<FinalRanks state={view("a", { seats, ranks: [2, 1] }).state} events={[]} />);
  expect(texts("li")).toEqual([expect.stringMatching(/^1.*Ben$/), expect.stringMatching(/^2.*Asha.*left/i)]);
});

test("the replay of a game with no board says so", async () => {
  const record = view("a", { game: GOOSE, status: "finished" });
  await show(<ReplayScreen params={{ match: "a" }} query={query} />, record);
  await says("cannot draw that game");
});

test("history lists a game with no board, and offers no replay of it", async () => {
  const result = { finished_at: 1, seat: 0, names: ["Asha", "Bo"], ranks: [1, 2], bots: [1], won: true };
  const games = [GOOSE, "ludo" as const];
  await show(
    <Results results={games.map((game) => ({ ...result, match: game, game, left: false, kept: true }))} />,
  );
  expect(texts("li strong")).toEqual(["goose", "Ludo"]);
  expect(texts("a strong")).toEqual(["Ludo"]);
});

test("someone invited to an endless board is warned before taking a seat", async () => {
  const { state } = view("a", {
    game: "snakes",
    status: "waiting",
    options: { board: "custom", jumps: [[99, 2]] },
  });
  await show(<JoinRoom params={{ code: "AC3K79" }} query={query} />, { ...state, match: "a", rolls: 1.8e6 });
  await vi.waitFor(() => expect(texts(".usual-length.bad")).toHaveLength(1), 30_000);
});

test("the resume card tells namesakes apart", async () => {
  const setup: Setup = { game: "snakes", players: 3, options: {} };
  for (const [seat, name] of ["Sam", "Sam", "Asha"].entries()) changeSeat(seat, { bot: false, name });
  seatPlayers(setup, chosenSeats(setup));
  await show(<ResumeCard />);
  expect(texts("bdi")).toEqual([
    expect.stringMatching(/Sam.*orange/i),
    expect.stringMatching(/Sam.*green/i),
    "Asha",
  ]);
});

test("whoever mutes, blocks or reports one of two namesakes is told which", async () => {
  token.value = "Asha.secret";
  const seats = [person("Asha"), person("Sam"), person("Sam", { id: "other" })];
  await show(<OtherPlayers match="a" state={view("a", { players: 3, seats }).state} />, { blocks: [] });
  await act(() => document.querySelector("button")?.click());
  expect(new Set(texts(".people .name")).size).toBe(2);
});
