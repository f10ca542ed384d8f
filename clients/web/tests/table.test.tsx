import { render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { announce } from "../src/app/announcements";
import { sound } from "../src/app/settings";
import type { ClientMessage, Seat, ServerMessage } from "../src/protocol";
import { MatchFeed } from "../src/table/feed";
import type { TableProps } from "../src/table/props";
import { Table } from "../src/table/Table";
import { FOUR, played, SIX, type Step } from "./played";

vi.mock("../src/app/announcements", { spy: true });

const TWO = ["Asha", "Ben"];
const root = document.body.appendChild(document.createElement("main"));
const text = (selector: string) => root.querySelector(selector)?.textContent;
const spoken = () => vi.mocked(announce).mock.calls.flat().join(" ").trim();

beforeEach(() => {
  vi.useFakeTimers();
  vi.mocked(announce).mockClear();
  sound.value = false;
  Element.prototype.animate = () => Object.assign(new EventTarget(), { cancel() {} }) as Animation;
});
afterEach(() => {
  act(() => render(null, root));
  vi.useRealTimers();
});

function pass(ms: number): void {
  for (let passed = 0; passed < ms; passed += 50) act(() => void vi.advanceTimersByTime(50));
}

function tap(selector = "#act", detail = 1): void {
  act(
    () =>
      void root.querySelector(selector)?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail })),
  );
}

/** A table at step `seq` of a match. The test says when each later step arrives. */
function sitDown(steps: Step[], mine: number[], seq = 0, props: Partial<TableProps> = {}) {
  const sent: ClientMessage[] = [];
  const listeners = new Set<(message: ServerMessage) => void>();
  const feed = new MatchFeed({
    send: (message) => sent.push(message),
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  });
  const tell = (message: ServerMessage) =>
    act(() => {
      for (const listener of listeners) listener(message);
    });
  const draw = (more: Partial<TableProps> = {}) =>
    act(() => render(<Table feed={feed} mine={mine} onLeave={() => {}} {...props} {...more} />, root));
  tell({ type: "snapshot", match: "m", seq, seat: null, code: null, state: (steps[seq] as Step).state });
  draw();
  function next(): void {
    const { state, events } = steps[++seq] as Step;
    tell({ type: "update", match: "m", seq, events, patch: state });
  }
  return { sent, next, tell, draw };
}

test("while a token walks it is still that player's turn, and a second tap does not roll for the next", () => {
  const { sent, next } = sitDown(played("snakes", "5", TWO), [0, 1]);
  tap();
  next();
  pass(500);
  expect(text(".headline")).toBe("Asha's turn");
  expect(text(".seat[aria-current=true] .name")).toBe("Asha");
  expect(spoken()).not.toContain("Ben's turn");
  tap();
  pass(2500);
  expect(sent).toHaveLength(1);
  expect(text(".headline")).toBe("Ben's turn");
  expect([...root.querySelectorAll(".seat .die")].map((die) => die.getAttribute("data-face"))).toEqual([
    "5",
    "0",
  ]);
  tap();
  expect(sent).toHaveLength(2);
});

test.each([
  ["all three tries, and not the next player's", "123", 3],
  ["no bonus roll after the 6", "16", 2],
])("five quick taps spend %s", (_, dice, rolls) => {
  const { sent, next } = sitDown(played("ludo", dice, TWO), [0, 1]);
  for (const detail of [1, 2, 3, 4, 5]) tap("#act", detail);
  for (const _ of dice) next();
  pass(3000);
  expect(sent).toEqual([1, 2, 3].slice(0, rolls).map((turn) => ({ type: "roll", turn })));
});

test("the second half of a double click spends a try, but not a bonus roll", () => {
  const { sent, next } = sitDown(played("ludo", "16", TWO), [0]);
  tap();
  next();
  tap("#act", 2);
  next();
  tap("#act", 2);
  expect(sent).toHaveLength(2);
  tap();
  expect(sent).toHaveLength(3);
});

test("the trophy and the result wait for the winning move", () => {
  const steps = played("snakes", "126", TWO, { board: "custom", jumps: [[1, 94]] });
  const { next, draw } = sitDown(steps, [0], 2, { score: [0, 0] });
  next();
  draw({ score: [1, 0] });
  pass(400);
  expect(root.querySelector(".icon-trophy")).toBeNull();
  expect(spoken()).not.toContain("won");
  pass(4000);
  expect(text(".seat .score")).toContain("1");
  expect(text("dialog h2")).toBe("You won!");
});

test.each([
  [
    "at a tournament's table, hands the win on",
    { code: "ACDEFHJ", round: 1, table: 1 },
    "You won!",
    "Ben",
    1,
  ],
  ["elsewhere, leaves no winner", undefined, "Nobody won", "Asha", 0],
])("a leaver whose seat comes first, %s", (_, tournament, title, first, trophies) => {
  const steps = played("snakes", "126", TWO, { board: "custom", jumps: [[1, 94]] });
  Object.assign((steps[3] as Step).state, { forfeited: [0], tournament });
  sitDown(steps, [1], 3);
  pass(1000);
  expect([text("dialog h2"), text(".ranks [data-rank='1'] .name")]).toEqual([title, first]);
  expect(root.querySelectorAll(".ranks .icon-trophy")).toHaveLength(trophies);
  expect(text(".forfeit")).toContain("came first for Asha, but whoever leaves cannot win");
});

test("the timer follows the server, and is on Roll before the board has caught up", () => {
  const steps = played("snakes", "5", TWO);
  const { state } = steps[1] as Step;
  Object.assign(state, { turn_seconds: 20, turn: { ...state.turn, deadline: Date.now() + 20_000 } });
  sitDown(steps, [1]).next();
  expect([text(".headline"), text("#act + [role=timer]")]).toEqual(["Asha's turn", "20"]);
  pass(1600);
  expect(text(".headline")).toBe("Your turn");
});

test("the start is announced and takes the focus, and a player's own roll is said once", () => {
  const { next } = sitDown(played("ludo", "6", FOUR, { teams: true, start_out: true }), [0]);
  expect(spoken()).toBe(
    "Ludo has begun, with Asha, Ben, Chen, and Dara. You play with Chen. Your turn. Roll the die.",
  );
  expect(document.activeElement?.id).toBe("act");
  vi.mocked(announce).mockClear();
  next();
  pass(1000);
  expect(spoken()).toBe(
    "Asha rolled 6. Pick a token. Token 1: Forward 6, to a square 50 from home. Token 2: Bring out, to the start square.",
  );
  expect(document.activeElement?.className).toContain("moves");
});

test("each move has a button, which sends that move", () => {
  const { sent } = sitDown(played("ludo", "6", TWO, { start_out: true }), [0], 1);
  expect([...root.querySelectorAll(".move-brief")].map((each) => each.textContent)).toEqual([
    "Forward 6",
    "Bring out",
  ]);
  tap(".moves button:last-child");
  expect(sent).toEqual([{ type: "move", turn: 2, token: 1 }]);
  expect(document.activeElement?.id).toBe("act");
});

test("when the others play on, the first home is told that they won and may go unwarned", () => {
  const steps = played("ludo", 0, FOUR, { play_on: true, tokens: 2 });
  const at = steps.findIndex(({ events }) => events.some(({ type }) => type === "placed"));
  const onLeave = vi.fn();
  sitDown(steps, [steps[at - 1]?.state.turn?.seat ?? -1], at - 1, { online: true, onLeave }).next();
  pass(3000);
  expect(text(".prompt")).toBe("You won!The others play on for their places.");
  tap("[aria-label='Leave the table']");
  expect(onLeave).toHaveBeenCalled();
});

test("someone who left is shown as left, at the table and in the result", () => {
  const steps = played("snakes", 0, TWO);
  const { state } = steps.at(-1) as Step;
  state.seats[1] = { ...(state.seats[1] as Seat), left: true };
  sitDown(steps, [0], steps.length - 1);
  pass(1000);
  expect(text(".seat:last-child")).toContain("Left");
  expect(text(".ranks")).toContain("Ben (Left)");
});

test("a watcher's chances add up, and wait for the board", () => {
  const { next, tell } = sitDown(played("snakes", "5", FOUR.slice(0, 3)), []);
  const shown = () =>
    [...root.querySelectorAll(".chance")].map((each) => each.textContent?.match(/\d+/)?.[0]);
  tell({ type: "chances", match: "m", seq: 0, chances: [0.335, 0.335, 0.33] });
  next();
  tell({ type: "chances", match: "m", seq: 1, chances: [0.5, 0.25, 0.25] });
  expect(shown()).toEqual(["34", "33", "33"]);
  pass(2500);
  expect(shown()).toEqual(["50", "25", "25"]);
});

test("the screen is kept awake during play, and let go afterwards", async () => {
  const release = vi.fn();
  const request = vi.fn(async () => ({ release }));
  Object.defineProperty(navigator, "wakeLock", { value: { request }, configurable: true });
  sitDown(played("snakes", "", TWO), [0]);
  document.dispatchEvent(new Event("visibilitychange"));
  expect(request).toHaveBeenCalledTimes(2);
  act(() => render(null, root));
  await vi.waitFor(() => expect(release).toHaveBeenCalled());
});

test("a shared phone says whom to hand it to, and who is next while others play", () => {
  const phone = vi.spyOn(window, "matchMedia").mockReturnValue({ matches: false } as MediaQueryList);
  const { next } = sitDown(played("snakes", "16234", FOUR, { six_again: true }), [0, 1, 3]);
  const prompts = [text(".headline")];
  for (const _ of "16234") {
    next();
    pass(4000);
    prompts.push(text(prompts.length === 3 ? ".prompt" : ".headline"));
  }
  phone.mockRestore();
  expect(prompts).toEqual([
    "Asha's turn",
    "Hand the phone to Ben",
    "Ben's turn",
    "Chen's turnNext on this device: Dara.",
    "Hand the phone to Dara",
    "Hand the phone to Asha",
  ]);
});

test("a partner who is home is told whose tokens they play, and is offered those", () => {
  const steps = played("ludo", 6, SIX, { teams: true, team_size: 3, partner_rolls: true });
  const at = steps.findIndex(({ state }) => state.turn?.moves && "for_seat" in state.turn);
  const { seat, for_seat: owner = -1 } = steps[at]?.state.turn ?? { seat: -1 };
  const { next } = sitDown(steps, [seat], at - 1);
  expect(text(".hint")).toBe(`You are home, so you roll for ${SIX[owner]}.`);
  next();
  pass(4000);
  expect(text(".hint")).toContain(`Pick one of ${SIX[owner]}'s tokens.`);
  const glowing = [...root.querySelectorAll<HTMLElement>(".piece.movable")];
  expect(new Set(glowing.map(({ dataset }) => dataset.seat))).toEqual(new Set([`${owner}`]));
  expect(root.querySelectorAll(".moves button").length).toBeGreaterThan(1);
});
