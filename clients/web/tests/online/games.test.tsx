import { render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import { GAME_NAMES } from "../../src/app/games";
import Home from "../../src/home/Home";
import JoinRoom from "../../src/online/JoinRoom";
import Match from "../../src/online/Match";
import { feed } from "../../src/online/session";
import type { GameName } from "../../src/protocol";
import { view } from "./wire";

vi.mock("virtual:games", async (original) => {
  const { default: games } = await original<{ default: object[] }>();
  return { default: [...games, { game: "goose", players: [2], levels: [], options: {} }] };
});

const GOOSE = view("a", { game: "goose" as GameName });
const listed = (state: object) => ({ ...state, match: "a", waiting: 1, watchers: 0, turn_seat: 0 });
const BOTH = [listed(GOOSE.state), { ...listed(view("b").state), match: "b" }];
const query = new URLSearchParams();

function answer(body: object): void {
  vi.stubGlobal("fetch", async () => Response.json(body));
  vi.stubGlobal("WebSocket", class {});
}

afterEach(() => render(null, document.body));

test("a game with no board is left out of the home page, its queues and its live matches", async () => {
  answer({ queues: BOTH, matches: BOTH, next: null });
  await act(() => render(<Home />, document.body));
  const counts = () =>
    [".game-card", ".queues li", ".live li"].map((each) => document.querySelectorAll(each).length);
  await vi.waitFor(() => expect(counts()).toEqual([2, 1, 1]), 30_000);
  expect(GAME_NAMES).toEqual(["snakes", "ludo"]);
});

test("an invite to such a game, and a snapshot of one, say so", async () => {
  answer(listed(GOOSE.state));
  feed.view.value = GOOSE;
  for (const Screen of [JoinRoom, Match]) {
    await act(() => render(<Screen params={{ code: "AC3K79", match: "a" }} query={query} />, document.body));
    await vi.waitFor(() => expect(document.body.textContent).toContain("cannot show that game"), 30_000);
  }
});
