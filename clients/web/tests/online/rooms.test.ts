import { expect, test } from "vitest";
import { keptSeat, mayTakeOver, occupantName, ownSeats, powers, seatScores } from "../../src/rooms/places";
import { at, HOME, OTHER, Tab } from "./page";
import { DUEL, person, view, welcome } from "./wire";

const PAUSED = { paused: true };
const LOBBY = { status: "waiting", host: 0, turn: null } as const;
const [ASHA, BEN] = [person("Asha"), person("Ben")];

test("a paused match neither takes over the home page nor stands in the way of a queue", () => {
  const tab = new Tab(HOME).hear({ ...welcome("a"), paused: true }).see(view("a", PAUSED));
  expect(tab.session.screen).toEqual(HOME);
  expect(tab.open({ kind: "queue", setup: DUEL }).drain()).toEqual(["queue"]);
});

test("whoever stepped away from a paused match is told and brought back when it goes on", () => {
  const tab = new Tab(at("a")).hear(welcome("a")).see(view("a")).see(view("a", PAUSED)).open(OTHER);
  expect(tab.drain()).toEqual([]);
  expect(tab.see(view("a")).session.screen).toEqual(at("a"));
  expect(tab.told).toEqual([{ kind: "began" }]);
});

test("a player is told of a new seat, and not of a host who only changed places", () => {
  const swapped = { ...LOBBY, seats: [BEN, ASHA], host: 1 };
  const tab = new Tab(at("a")).hear(welcome("a")).see(view("a", LOBBY, 1));
  expect(tab.see(view("a", swapped, 1)).see(view("a", swapped, 0)).told).toEqual([{ kind: "moved" }]);
});

test("players are told of new rules, and of someone who takes over from a bot", () => {
  const withBot = { host: 0, game: "ludo" as const, seats: [ASHA, BEN, person("Bot", { bot: true })] };
  const tab = new Tab(at("a")).hear(welcome("a")).see(view("a", LOBBY, 1));
  tab.see(view("a", withBot, 1)).see(view("a", { ...withBot, seats: [ASHA, BEN, person("Maya")] }, 1));
  expect(tab.told).toEqual([{ kind: "new_rules" }, { kind: "arrived", names: ["Maya"] }]);
});

test("a device plays its own seat first, then those beside it", () => {
  const seats = [person("Kid", { owner: "Ben" }), ASHA, BEN];
  expect([1, 2].map((seat) => ownSeats(view("a", { seats }, seat)))).toEqual([[1], [2, 0]]);
  expect(ownSeats(view("a", { seats }, null))).toEqual([]);
});

test("a host with no seat runs the room, and players do while that host is away", () => {
  const watcher = view("a", { host: null }, null);
  expect(powers(watcher, { away: [], host_away: true })).toEqual({
    host: false,
    arranges: false,
    keepsDoor: false,
  });
  expect(powers({ ...watcher, code: "ABCDEF" }, { away: [] }).host).toBe(true);
  expect(powers(view("a"), { away: [], host_away: true })).toEqual({
    host: false,
    arranges: true,
    keepsDoor: true,
  });
  expect(powers(view("a", { host: 1 }), { away: [1] })).toEqual({
    host: false,
    arranges: true,
    keepsDoor: false,
  });
});

test("a seat is found again, and the score follows people when they change places", () => {
  const keeper = person("Bot", { bot: true, kept_for: { id: "Ben", name: "Ben", player: "Ben" } });
  expect(["Ben", "Asha", null].map((id) => keptSeat(view("a", { seats: [ASHA, keeper] }).state, id))).toEqual(
    [1, -1, -1],
  );
  const score = [{ id: "Asha", name: "Asha", bot: false, wins: 2, played: 2 }];
  const room = { name: "", lobby: false, locked: false, removed: 0, host: null, score };
  expect(seatScores(view("a", { seats: [BEN, ASHA], room }).state)).toEqual([0, 2]);
});

test("namesakes are told apart in a lobby, even one whose seat a bot keeps", () => {
  const keeper = person("Bot", { bot: true, kept_for: { id: "other", name: "Asha", player: "other" } });
  const { state } = view("a", { seats: [ASHA, keeper] });
  expect(new Set([0, 1].map((seat) => occupantName(state, seat))).size).toBe(2);
  expect(occupantName(view("a", { seats: [ASHA, BEN] }).state, 0)).toBe("Asha");
});

test("a bot that has finished is offered to nobody", () => {
  const keeper = person("Bot", { bot: true, kept_for: { id: "Ben", name: "Ben", player: "Ben" } });
  const room = {
    name: "",
    lobby: false,
    locked: false,
    removed: 0,
    host: null,
    score: [],
    finished_bots: [0],
  };
  const { state } = view("a", { seats: [keeper, person("Other", { bot: true })], room });
  expect([mayTakeOver(state, 0), mayTakeOver(state, 1), keptSeat(state, "Ben")]).toEqual([false, true, -1]);
});
