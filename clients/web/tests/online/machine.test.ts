import { expect, test } from "vitest";
import { keptWishes, PATIENCE_TICKS, type Screen } from "../../src/online/machine/state";
import type { ErrorCode } from "../../src/protocol";
import { at, HOME, OTHER, Tab } from "./page";
import { DUEL, person, view, welcome } from "./wire";

const QUEUE: Screen = { kind: "queue", setup: DUEL };
const QUEUED = { type: "queued", ...DUEL, waiting: 1 } as const;
const LOBBY = { status: "waiting", host: 0, turn: null } as const;
const OVER = { status: "finished", turn: null } as const;
const refusal = (code: ErrorCode, request = 1) =>
  ({ type: "error", code, message: "No.", ref: `session-${request}` }) as const;

function seatedAt(state = {}): Tab {
  return new Tab(at("a")).hear(welcome("a")).see(view("a", state));
}

function cancelledUnheard(): Tab {
  const tab = new Tab(QUEUE).hear(welcome()).hear(QUEUED).open(OTHER).do({ type: "down" });
  expect(tab.drain()).toEqual(["queue", "unqueue"]);
  return tab;
}

test("a reload as a rematch starts leads from the old result to the new match", () => {
  const tab = new Tab(at("old")).hear(welcome("new")).see(view("new"));
  tab.see(view("old", { ...OVER, next_match: "new" }));
  expect(tab.session.screen).toEqual(at("new"));
  expect(tab.sent).toMatchObject([{ match: "old" }, { match: "new" }]);
});

test("a seat from before the page opened does not take over another screen, or a match being watched", () => {
  expect(new Tab(OTHER).hear(welcome("a")).see(view("a")).session.screen).toEqual(OTHER);
  const watching = new Tab(at("b"))
    .hear(welcome("a"))
    .see(view("a"))
    .see(view("b", {}, null));
  expect(watching.see(view("b", OVER, null)).session.screen).toEqual(at("b"));
  expect(new Tab(HOME).hear(welcome("a")).session.screen).toEqual(at("a"));
});

test("a ticket that leaves out a default option is the one that was wished for", () => {
  const setup = { game: "ludo", players: 2, options: { team_size: 2 } } as const;
  const tab = new Tab({ kind: "queue", setup }).hear(welcome());
  tab.hear({ type: "queued", ...setup, options: {}, waiting: 1 });
  expect([tab.session.wishes.queue, tab.session.asked]).toEqual([null, null]);
});

test("a seat that comes unasked takes the player to it", () => {
  expect(new Tab(OTHER).hear(welcome()).see(view("a")).session.screen).toEqual(at("a"));
});

test("a cancel that was lost is sent again, also after a reload", () => {
  const tab = cancelledUnheard();
  const reloaded = new Tab(OTHER, keptWishes(tab.session));
  for (const each of [tab, reloaded]) {
    expect(each.hear(welcome(null, DUEL)).drain()).toEqual(["unqueue"]);
    expect(each.hear({ type: "unqueued" }).session.wishes.unqueue).toBe(false);
  }
});

test("a cancel that came too late is told, and neither seizes the screen nor forfeits the match", () => {
  const tab = cancelledUnheard().hear(welcome("a")).see(view("a"));
  expect([tab.told, tab.session.screen, tab.drain()]).toEqual([[{ kind: "too_late" }], OTHER, []]);
});

test("a leave stands through a lost link and a reload, and is not taken back to the table meanwhile", () => {
  const tab = seatedAt().do({ type: "down" }).do({ type: "leave", match: "a" }).open(HOME);
  const reloaded = new Tab(HOME, keptWishes(tab.session)).hear(welcome("a")).see(view("a"));
  expect([reloaded.drain(), reloaded.session.screen]).toEqual([["leave"], HOME]);
  reloaded.hear({ type: "left", match: "a", reason: "left" });
  expect(reloaded.session).toMatchObject({ seat: null, wishes: { leave: null } });
});

test("one player's kept wishes are not another's", () => {
  const tab = new Tab(HOME, { player: "Ben", leave: "a", unqueue: true }).hear(welcome("a")).see(view("a"));
  expect([tab.drain(), tab.told, tab.session.screen]).toEqual([[], [], at("a")]);
});

test("leaving a result also leaves the rematch that began before the server heard", () => {
  const tab = seatedAt({ ...OVER, rematch: [0] }).do({ type: "down" });
  tab.do({ type: "leave", match: "a" }).open(HOME).hear(welcome("b")).see(view("b"));
  tab.see(view("a", { ...OVER, next_match: "b" })).see(view("b"));
  expect(tab.sent).toMatchObject([{ match: "a" }, { match: "b" }, { type: "leave" }]);
  expect(tab.session.screen).toEqual(HOME);
});

test("an unanswered leave is not repeated blindly, since the socket may have moved on", () => {
  const tab = seatedAt().do({ type: "leave", match: "a" });
  for (let tick = 0; tick < PATIENCE_TICKS; tick++) tab.do({ type: "tick" });
  expect(tab.drain()).toEqual(["leave", "watch"]);
});

test("a request that meets an outage is made again, and a queue's refusal is kept for its screen", () => {
  const tab = new Tab(QUEUE).hear(welcome()).hear(refusal("unavailable")).do({ type: "tick" });
  expect(tab.drain()).toEqual(["queue", "queue"]);
  tab.hear(refusal("rate_limited", 2)).do({ type: "tick" });
  expect([tab.drain(), tab.session.queueRefusal?.code]).toEqual([[], "rate_limited"]);
});

test("a match that is gone is not asked for again", () => {
  const tab = new Tab(at("a")).hear(welcome()).hear(refusal("not_found"));
  tab.do({ type: "down" }).hear(welcome());
  expect([tab.drain(), tab.session.lost]).toEqual([["watch"], { match: "a", reason: "gone" }]);
});

test("a roll is repeated until its turn is over", () => {
  const tab = seatedAt().do({ type: "decide", match: "a", message: { type: "roll", turn: 1, nonce: "ab" } });
  tab.do({ type: "tick" }).do({ type: "down" }).hear(welcome("a")).see(view("a"));
  tab.see(view("a", { turn: { id: 2, seat: 1, action: "roll", deadline: null } })).do({ type: "tick" });
  expect(tab.sent).toMatchObject(Array(3).fill({ type: "roll", turn: 1, nonce: "ab" }));
});

test("a rematch is asked for until the table shows it", () => {
  const tab = seatedAt(OVER).do({ type: "rematch", match: "a" }).do({ type: "down" });
  tab
    .hear(welcome())
    .see(view("a", OVER))
    .see(view("a", { ...OVER, rematch: [0] }));
  expect([tab.drain(), tab.session.asked]).toEqual([["rematch", "watch", "rematch"], null]);
});

test("whoever stepped out of a lobby is told that play began, and taken there", () => {
  const elsewhere = seatedAt(LOBBY)
    .open(OTHER)
    .see(view("a", { host: 0 }));
  const watching = seatedAt(LOBBY)
    .open(at("b"))
    .see(view("b", {}, null))
    .do({ type: "began", match: "a" });
  for (const tab of [elsewhere, watching]) {
    expect([tab.told, tab.session.screen]).toEqual([[{ kind: "began" }], at("a")]);
  }
  expect(seatedAt(LOBBY).see(view("a", { host: 0 })).told).toEqual([]);
});

test("a change of host is told", () => {
  expect(seatedAt({ host: 1 }).see(view("a", { host: 0 })).told).toEqual([{ kind: "you_host" }]);
  expect(seatedAt(LOBBY).see(view("a", { host: 1 })).told).toEqual([{ kind: "new_host", name: "Ben" }]);
});

test("a rematch names the people whom bots replace", () => {
  const seats = [person("Asha"), person("Otter Bot", { bot: true })];
  expect(seatedAt(OVER).see(view("b", { seats, round: 2 })).told).toEqual([
    { kind: "replaced", names: ["Ben"] },
  ]);
  expect(seatedAt(OVER).see(view("b", { seats })).told).toEqual([]);
});
