import { render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, describe, expect, test, vi } from "vitest";
import { pathForCode } from "../src/home/code";
import { screenAt, staysPut } from "../src/online/screens";
import type { ClientMessage, Entrant, ServerMessage, Tournament } from "../src/protocol";
import AllTournaments from "../src/tournaments/AllTournaments";
import { clockFace, secondsLeft } from "../src/tournaments/Clock";
import { Controls, commands } from "../src/tournaments/Controls";
import { tracker as pageTracker } from "../src/tournaments/current";
import { mayJoin } from "../src/tournaments/Entry";
import { news } from "../src/tournaments/news";
import { readPlan, wishOf, withPlan } from "../src/tournaments/plan";
import { rowsToShow, Standings } from "../src/tournaments/Standings";
import { TableTile } from "../src/tournaments/TableTile";
import { Tracker } from "../src/tournaments/tracker";
import { situation } from "../src/tournaments/words";
import { DUEL, welcome } from "./online/wire";

const CODE = "ACDEFHJ";

function entrant(rank: number, more: Partial<Entrant> = {}): Entrant {
  const record = { points: 1.5, wins: 0, opposition: 1, played: 1, results: [1.5], loss: null };
  return { id: `p${rank}`, name: `Player ${rank}`, rank, state: "in", ...record, ...more };
}

/** Round 1 of 3, as the entrant in seventh place sees it from their table. */
function tournament(more: Partial<Tournament> = {}, me: Partial<Tournament["me"]> = {}): Tournament {
  return {
    ...DUEL,
    ...{ code: CODE, version: 1, now: 0, name: "Lunch cup", public: false, organiser: null },
    ...{ format: "points", final: false, rounds: 3, latecomers: "ask", tie_breaks: [], through: null },
    ...{ round_seconds: 600, break_seconds: 20, turn_seconds: 15, until: 600_000, remaining: null },
    ...{ status: "playing", phase: "round", round: 1, is_final: false },
    ...{ paused: false, ending: false, held: false, best_play: null, best_play_pending: false },
    ...{ entrants: 16, tables: 8, tables_playing: 3, standings: [], applicants: [], removed: [] },
    me: { organiser: false, entrant: entrant(7), state: "in", match: "m", table: 2, playing: true, ...me },
    ...more,
  } as Tournament;
}

const PAUSED = { paused: true, until: null, remaining: 61_000 };
const OVER = { status: "finished", phase: "over", until: null } as const;

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each([
  ["acd-efhj", "/tournament/ACDEFHJ"],
  ["acd-efh", "/join/ACDEFH"],
  ["https://dice.example/#/tournament/ACDEFHJ/wall", "/tournament/ACDEFHJ"],
  ["Join OFFICE. The code is ACDEFHJ.", "/tournament/ACDEFHJ"],
  ["TONIGHT https://dice.example/join/ACDEFH", "/join/ACDEFH"],
  ["ACDEFHJK", null],
])("the code box takes %j to %s", (typed, path) => expect(pathForCode(typed)).toBe(path));

test("a seat fetches a player from a tournament's page after a reload, but never from its wall", () => {
  const [page, wall] = [`/tournament/${CODE}`, `/tournament/${CODE}/wall`];
  expect([screenAt(page).kind, staysPut(page), staysPut(wall)]).toEqual(["home", false, true]);
});

test("a plan survives its URL, and values that are not on offer are dropped", () => {
  const plan = readPlan(new URLSearchParams("format=knockout&final=true&minutes=0&rounds=999&name=R%26D"));
  const query = withPlan("players=2", plan);
  expect(String(query)).toBe("players=2&format=knockout&final=true&minutes=0&name=R%26D");
  expect(wishOf(DUEL, readPlan(query))).toEqual({
    ...DUEL,
    ...{ name: "R&D", format: "knockout", final: false, rounds: 3 },
    ...{ turn_seconds: 15, break_seconds: 20, latecomers: "ask" },
  });
});

test("a knockout's plan does not promise to let latecomers straight in", () => {
  const rule = (format: string) =>
    readPlan(new URLSearchParams({ format, latecomers: "welcome" })).latecomers;
  expect([rule("points"), rule("knockout")]).toEqual(["welcome", "ask"]);
});

test("the clock rounds up, stops at nothing, and stands still in a pause", () => {
  const at = (now: number, more = {}) => clockFace(secondsLeft(tournament(more), now) ?? Number.NaN);
  expect([at(1), at(599_001), at(700_000), at(9e9, PAUSED), at(-3_005_000)]).toEqual([
    "10:00",
    "0:01",
    "0:00",
    "1:01",
    "1:00:05",
  ]);
});

test("among 1,000 the reader's own row is always shown, and a search ignores accents and case", () => {
  const standings = Array.from({ length: 1000 }, (_, place) => entrant(place + 1));
  standings[499] = entrant(500, { name: "Émilie" });
  const ranks = (own: number, search: string) =>
    rowsToShow(tournament({ standings }, { entrant: entrant(own) }), 3, search).map(({ rank }) => rank);
  expect([ranks(812, ""), ranks(2, ""), ranks(812, " EMI")]).toEqual([[1, 2, 3, 812], [1, 2, 3], [500]]);
});

test.each([
  [
    tournament({}, { playing: false }),
    "You are number 7 of 16, with 1.5 points. 3 tables are still playing.",
  ],
  [tournament({}, { playing: false, match: null }), "You play from the next round."],
  [tournament({ is_final: true }, { playing: false, match: null }), "The leaders are playing for the title."],
  [tournament({ phase: "break", held: true }), "until maintenance is over"],
  [tournament(PAUSED, { state: "out" }), "You were knocked out"],
  [tournament(OVER, { entrant: entrant(1) }), "You won the tournament!"],
  [tournament({ ...OVER, round: 0 }, { entrant: entrant(1) }), "Cancelled"],
])("an entrant reads where they stand: %#", (now, words) => {
  const { title, text } = situation(now);
  expect(`${title} ${text}`).toContain(words);
});

describe("news", () => {
  test.each([
    [tournament({}, { entrant: entrant(7, { name: "Ben" }) }), "The organiser changed your name to Ben."],
    [tournament({}, { state: "removed", entrant: null }), "The organiser took you out of the tournament"],
    [tournament({}, { state: "dropped" }), "You were dropped from the tournament"],
    [tournament({}, { state: "out" }), "You were knocked out"],
    [tournament(PAUSED), "The organiser has paused the tournament."],
    [tournament({ until: 720_000 }), "The organiser gave this round more time."],
    [tournament(OVER), "Lunch cup is over."],
  ])("reaches an entrant on another screen: %#", (now, line) => {
    expect(news(tournament(), now, "other")).toEqual([line]);
  });

  test("does not take a resumed clock or a new round for an extension", () => {
    const later = { until: 900_000 };
    expect(news(tournament(PAUSED), tournament(later), "other")).toEqual(["The tournament goes on."]);
    expect(news(tournament(), tournament({ ...later, round: 2 }), "other")).toEqual([]);
  });

  test("does not repeat what the screen shows, nor reach an onlooker", () => {
    expect(news(tournament(), tournament(PAUSED), "page")).toEqual([]);
    expect(news(tournament(), tournament(PAUSED), "table")).toEqual([]);
    expect(news(tournament({}, { state: null }), tournament(PAUSED, { state: null }), "other")).toEqual([]);
  });
});

test("joining is offered only while it can succeed", () => {
  const offered = (more: Partial<Tournament>, state: "dropped" | "removed" | null) =>
    mayJoin(tournament(more, { state }));
  expect([offered({}, null), offered({}, "dropped")]).toEqual([true, true]);
  const hopeless = [{ round: 3 }, { ending: true }, OVER].map((more) => offered(more, null));
  expect([...hopeless, offered({}, "removed"), offered({ format: "knockout" }, "dropped")]).not.toContain(
    true,
  );
});

test("the organiser is offered the steps that suit the phase", () => {
  const names = (more: Partial<Tournament>) => commands(tournament(more)).map(({ name }) => name);
  expect([names({ phase: "break" }), names(PAUSED), names({ phase: "last_lap" }), names(OVER)]).toEqual([
    ["pause", "extend", "next_round"],
    ["resume", "extend"],
    ["pause"],
    [],
  ]);
});

test("a double click decides about one latecomer, and not the next as well", async () => {
  const asked = vi.spyOn(pageTracker, "act").mockResolvedValue();
  const applicants = [entrant(1), entrant(2)];
  await act(() => render(<Controls tournament={tournament({ applicants })} />, document.body));
  const buttons = [...document.querySelectorAll(".applicants button")];
  for (const button of buttons)
    await act(() => void button.dispatchEvent(new MouseEvent("click", { detail: 2 })));
  await act(() => void buttons[0]?.dispatchEvent(new MouseEvent("click", { detail: 1 })));
  expect(asked.mock.calls).toEqual([["/entries/p1", "DELETE"]]);
  await act(() => render(null, document.body));
});

test("the organiser can admit a removed entrant again, while there is a round to join", async () => {
  const asked = vi.spyOn(pageTracker, "act").mockClear().mockResolvedValue();
  const show = (round: number) =>
    act(() => render(<Controls tournament={tournament({ round, removed: [entrant(4)] })} />, document.body));
  await show(1);
  await act(() => document.querySelector<HTMLElement>("details button")?.click());
  expect(asked.mock.calls).toEqual([["/entries/p4", "PATCH", { admit: true }]]);
  await show(3);
  expect(document.body.textContent).not.toContain("Player 4");
  await act(() => render(null, document.body));
});

test("the draw is not shown as a place before a first result", async () => {
  const shown = tournament({ standings: [entrant(1), entrant(2, { played: 0 })] }, { entrant: null });
  await act(() => render(<Standings tournament={shown} onWant={() => {}} />, document.body));
  expect([...document.querySelectorAll(".place")].map((cell) => cell.textContent)).toEqual(["1", "–"]);
  await act(() => render(null, document.body));
});

test("a table that everyone left shows no winner", async () => {
  async function winners(points: number) {
    const seats = ["a", "b"].map((id) => ({ id, name: id, bot: false, rank: 1, points }));
    const table = { number: 1, match: "m", over: true, seats, state: null };
    await act(() => render(<TableTile tournament={tournament()} table={table} />, document.body));
    return document.querySelectorAll(".lit").length;
  }
  expect([await winners(0.5), await winners(0)]).toEqual([2, 0]);
  await act(() => render(null, document.body));
});

test("with no database the page says why there are no tournaments", async () => {
  vi.stubGlobal("fetch", async () => Response.json({ code: "database_off" }, { status: 409 }));
  await act(() => render(<AllTournaments />, document.body));
  await vi.waitFor(() => expect(document.body.textContent).toContain("keeps no database"), 30_000);
  await act(() => render(null, document.body));
});

describe("the tracker", () => {
  function tracking(first: Tournament) {
    vi.useFakeTimers();
    const server = { answer: async (): Promise<unknown> => first, status: 200, reads: 0 };
    vi.stubGlobal("fetch", async () => {
      server.reads++;
      const { status } = server;
      const body = await server.answer();
      return { ok: status === 200, status, json: async () => body };
    });
    const sent: ClientMessage[] = [];
    let hear = (_message: ServerMessage) => {};
    const tracker = new Tracker({
      send: (message) => sent.push(message),
      listen(listener) {
        hear = listener;
        return () => {};
      },
    });
    tracker.track({ code: CODE, top: 10 });
    const hint = (version: number) => hear({ type: "tournament", code: CODE, version, status: "playing" });
    /** How many reads the next so many seconds bring. */
    async function readsIn(seconds: number): Promise<number> {
      server.reads = 0;
      await vi.advanceTimersByTimeAsync(seconds * 1000);
      return server.reads;
    }
    return { tracker, server, sent, hear, hint, readsIn };
  }

  test("polls without a socket, and with one reads only what is new", async () => {
    const { hint, readsIn } = tracking(tournament());
    expect(await readsIn(9)).toBe(5);
    hint(1);
    expect([await readsIn(2), await readsIn(30)]).toEqual([1, 0]);
    hint(2);
    expect(await readsIn(1)).toBe(1);
  });

  test("spaces its reads in a crowd, however many hints come", async () => {
    const { hint, readsIn } = tracking(tournament({ entrants: 1000 }));
    hint(1);
    await readsIn(0);
    for (let version = 2; version < 50; version++) hint(version);
    expect([await readsIn(4), await readsIn(2)]).toEqual([0, 1]);
  });

  test("asks again after a reconnect", async () => {
    const { sent, hear, readsIn } = tracking(tournament(OVER));
    expect([await readsIn(600), sent.length]).toEqual([1, 1]);
    hear(welcome());
    expect([await readsIn(0), sent.at(-1)]).toMatchObject([1, { type: "track", tournament: CODE }]);
  });

  test("never goes back to an older version, nor shows a tournament that it has left", async () => {
    const { tracker, server, readsIn } = tracking(tournament({ version: 5 }));
    await readsIn(0);
    server.answer = async () => tournament({ version: 4 });
    await readsIn(2);
    expect(tracker.tournament.value?.version).toBe(5);
    const late = tracker.act("/pause");
    tracker.track(null);
    await late;
    expect([tracker.tournament.value, await readsIn(600)]).toEqual([null, 0]);
  });

  test("keeps what it has through an outage, and gives up only on a code that is unknown", async () => {
    const { tracker, server, readsIn } = tracking(tournament());
    await readsIn(0);
    server.status = 503;
    expect([await readsIn(4), tracker.tournament.value?.code, tracker.error.value?.status]).toEqual([
      2,
      CODE,
      503,
    ]);
    server.status = 404;
    expect(await readsIn(600)).toBe(1);
  });
});
