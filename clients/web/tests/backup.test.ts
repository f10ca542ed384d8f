import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Sitting } from "../src/offline/saved";

/** An IndexedDB that serves requests in order, and none while it is stalled. */
const disk = vi.hoisted(() => ({ copy: undefined as unknown, queue: Promise.resolve() as Promise<unknown> }));
vi.mock("idb-keyval", () => {
  const serve = (request: () => unknown) => (disk.queue = disk.queue.then(request));
  return {
    createStore() {},
    get: () => serve(() => disk.copy),
    set: (_key: string, copy: unknown) => serve(() => (disk.copy = copy)),
  };
});

const A_MINUTE = 60_000;

function match(decisions: string): Sitting {
  const seats = ["Asha", "Ben"].map((name) => ({ id: name, name, bot: false, level: null }));
  const setup = { game: "snakes", players: 2, options: {} } as const;
  return {
    ...setup,
    match: "local-a",
    round: 1,
    seats,
    decisions,
    ranks: null,
    at: 1,
    score: [0, 0],
    tab: "",
  };
}

/** Gives the way to end the stall. */
function stall(): () => Promise<unknown> {
  let end = () => {};
  disk.queue = new Promise<void>((resolve) => (end = resolve));
  return () => {
    end();
    return vi.advanceTimersByTimeAsync(0);
  };
}

/** Opens the page after a kill that left localStorage three decisions behind the copy. */
async function reopen() {
  for (const [name, value] of Object.entries({ match: match(""), revision: 1 })) {
    localStorage.setItem(`dicehall.offline.${name}`, JSON.stringify({ version: 1, value }));
  }
  disk.copy = { version: 1, revision: 2, match: match("345"), replays: [], records: [] };
  vi.resetModules();
  const page = { ...(await import("../src/offline/backup")), ...(await import("../src/offline/saved")) };
  await vi.advanceTimersByTimeAsync(A_MINUTE);
  await page.recovered;
  return page;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a store that stalls once holds up one decision, and then keeps them all", async () => {
  const { sitting, backUp } = await reopen();
  const resume = stall();
  await Promise.all([backUp(), vi.advanceTimersByTimeAsync(A_MINUTE)]);
  sitting.value = match("3456");
  await backUp();
  await resume();
  expect(disk.copy).toMatchObject({ match: { decisions: "3456" } });
  sitting.value = match("34561");
  await backUp();
  expect(disk.copy).toMatchObject({ match: { decisions: "34561" } });
});

test.each([
  ["", "345"],
  ["2", "2"],
])("a copy that is read late, when the table shows %j, leaves %j in both stores", async (shown, kept) => {
  const resume = stall();
  const { sitting, backUp } = await reopen();
  sitting.value = match(shown);
  await backUp();
  await resume();
  expect(sitting.value?.decisions).toBe(kept);
  expect(disk.copy).toMatchObject({ match: { decisions: kept } });
});
