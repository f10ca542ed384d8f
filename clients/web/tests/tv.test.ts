import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ClientMessage, ServerMessage, State } from "../src/protocol";
import { Follower } from "../src/tv/follower";
import { view, welcome } from "./online/wire";

const BY_CODE = { type: "watch", code: "ACDEFH" };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function tuned() {
  const sent: ClientMessage[] = [];
  const listeners: ((message: ServerMessage) => void)[] = [];
  const follower = new Follower(
    {
      send: (message) => sent.push(message),
      listen(listener) {
        listeners.push(listener);
        return () => {};
      },
    },
    "ACDEFH",
  );
  function hear(message: ServerMessage): void {
    for (const listener of listeners) listener(message);
  }
  const see = (state: Partial<State>) => hear({ type: "snapshot", ...view("a", state, null) });
  /** What is sent in the next so many seconds. */
  function sentIn(seconds: number): ClientMessage[] {
    vi.advanceTimersByTime(seconds * 1000);
    return sent.splice(0);
  }
  hear(welcome());
  expect(sentIn(0)).toEqual([BY_CODE]);
  return { follower, hear, see, sentIn };
}

test("a match in play is asked for again only after a reconnect", () => {
  const { hear, see, sentIn } = tuned();
  see({});
  expect(sentIn(600)).toEqual([]);
  hear(welcome());
  expect(sentIn(0)).toEqual([BY_CODE]);
});

test("a result stays up a while before the next round, however often it changes", () => {
  const { see, sentIn } = tuned();
  see({ status: "finished", next_match: "b" });
  expect(sentIn(5)).toEqual([]);
  see({ status: "finished", next_match: "b" });
  expect(sentIn(2)).toEqual([{ type: "watch", match: "b" }]);
});

test("a closed lobby leads on at once", () => {
  const { see, sentIn } = tuned();
  see({ status: "closed", next_match: "b" });
  expect(sentIn(0)).toEqual([{ type: "watch", match: "b" }]);
});

test("a refusal, or a room between rounds, is asked about until there is a match to show", () => {
  const { follower, hear, see, sentIn } = tuned();
  hear({ type: "error", code: "unavailable", message: "Later." });
  expect([follower.refusal.value?.code, sentIn(20)]).toEqual(["unavailable", [BY_CODE, BY_CODE]]);
  see({ status: "finished" });
  expect([follower.refusal.value, sentIn(10)]).toEqual([null, [BY_CODE]]);
  follower.stop();
  expect(sentIn(600)).toEqual([]);
});
