import { beforeEach, expect, test, vi } from "vitest";
import type { ClientMessage, ServerMessage } from "../../src/protocol";
import { view } from "./wire";

/** Fresh modules, so that it has its own copy of what is stored, as a tab has until the browser tells it more. */
async function openTab() {
  vi.resetModules();
  const { witness } = await import("../../src/proof/witness");
  const { notesOn } = await import("../../src/proof/notes");
  const sent: ClientMessage[] = [];
  let hear = (_: ServerMessage) => {};
  const listen = (listener: typeof hear) => {
    hear = listener;
    return () => {};
  };
  const { send } = witness({ send: (message) => sent.push(message), listen }, () => 0);
  return { hear, send, sent, notesOn };
}

beforeEach(() => localStorage.clear());

test("an idle tab that has not yet heard of a nonce does not wipe it out", async () => {
  const playing = await openTab();
  playing.hear({ type: "snapshot", ...view("a") });
  const idle = await openTab();
  idle.hear({ type: "snapshot", ...view("a") });

  playing.send({ type: "roll", turn: 1 });
  const { nonce } = playing.sent[0] as { nonce: string };
  for (const tab of [playing, idle]) {
    tab.hear({
      type: "update",
      match: "a",
      seq: 2,
      patch: {},
      events: [{ type: "rolled", seat: 0, die: 3, nonce }],
    });
  }
  expect((await openTab()).notesOn("a")).toMatchObject({ sent: [{ turn: 1, nonce }], seen: "??C" });
});

test("nonces that were kept inside the notes still count, and are added to", async () => {
  const sent = [{ turn: 0, nonce: "ab", timely: true }];
  const value = [{ match: "a", seat: 0, commitment: "c0", sent, seen: "", rewritten: false }];
  localStorage.setItem("dicehall.proof", JSON.stringify({ version: 1, value }));
  const tab = await openTab();
  tab.hear({ type: "snapshot", ...view("a") });
  tab.send({ type: "roll", turn: 1 });
  expect((await openTab()).notesOn("a")?.sent).toMatchObject([...sent, { turn: 1 }]);
});
