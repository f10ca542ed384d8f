import { type ComponentChildren, render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { announce } from "../src/app/announcements";
import { Dialog } from "../src/ui";
import { Announcer } from "../src/ui/Announcer";
import { Confirm } from "../src/ui/Confirm";

const show = (dialog: ComponentChildren) =>
  act(() => render([<Announcer key="page" />, dialog], document.body));
const pass = (ms: number) => act(async () => void (await vi.advanceTimersByTimeAsync(ms)));
const texts = (selector: string) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
const click = (selector: string) => act(() => document.querySelector<HTMLElement>(selector)?.click());

beforeEach(() => void vi.useFakeTimers());
afterEach(async () => {
  await pass(1000);
  render(null, document.body);
  vi.useRealTimers();
});

test("an announcement goes to the one region that is live, even as a dialog opens or closes", async () => {
  await show(null);
  announce("You won");
  await show(<Dialog title="Result">Ranks</Dialog>);
  await pass(300);
  expect(texts(".announcer")).toEqual(["", "You won"]);
  announce("Your turn");
  await show(null);
  await pass(300);
  expect(texts(".announcer")).toEqual(["Your turn"]);
});

test("the second half of a double tap does not close a dialog", async () => {
  const onClose = vi.fn();
  await show(<Confirm title="Delete?" action="Delete" run={() => {}} onClose={onClose} />);
  await click("dialog");
  expect(onClose).not.toHaveBeenCalled();
  await pass(500);
  await click("dialog");
  expect(onClose).toHaveBeenCalledOnce();
});

test("a slow step shows progress, runs once, offers no way out and gives its reason for failing", async () => {
  const step = Promise.withResolvers();
  const run = vi.fn(() => step.promise);
  const onClose = vi.fn();
  await show(<Confirm title="Delete?" action="Delete" danger run={run} explain={String} onClose={onClose} />);
  await pass(500);
  await click(".danger");
  await click(".danger");
  await click("dialog");
  await pass(300);
  expect(texts("dialog button")).toEqual(["Working…"]);
  expect(texts("dialog .announcer p").at(-1)).toBe("Working…");
  step.reject("No connection");
  await pass(0);
  expect(texts("[role=alert]")).toEqual(["No connection"]);
  expect(texts(".even button")).toEqual(["Cancel", "Delete"]);
  expect(run).toHaveBeenCalledOnce();
  expect(onClose).not.toHaveBeenCalled();
});
