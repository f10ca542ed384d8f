import { afterEach, expect, test, vi } from "vitest";
import { choose, obstacle, wishes } from "../src/notifications/push";
import { type Scope, showPushes } from "../src/notifications/worker";

afterEach(() => void vi.unstubAllGlobals());

async function tapWith(tabs: unknown[]) {
  const listeners: Record<string, (event: unknown) => void> = {};
  const [openWindow, close] = [vi.fn(), vi.fn()];
  showPushes({
    registration: { scope: "https://games.example.org/hall/" },
    clients: { matchAll: async () => tabs, openWindow },
    addEventListener: (type: string, listener: (event: unknown) => void) => {
      listeners[type] = listener;
    },
  } as unknown as Scope);
  const notification = { close, data: { path: "/match/m1" } };
  await new Promise((waitUntil) => listeners.notificationclick?.({ notification, waitUntil }));
  expect(close).toHaveBeenCalled();
  return openWindow;
}

test("a tap opens the notification's screen, under the page's own prefix", async () => {
  expect(await tapWith([])).toHaveBeenCalledWith("https://games.example.org/hall/#/match/m1");
});

test("a tap uses a tab that is open already", async () => {
  const tab = { focus: vi.fn(), postMessage: vi.fn() };
  expect(await tapWith([tab])).not.toHaveBeenCalled();
  expect(tab.postMessage).toHaveBeenCalledWith({ open: "/match/m1" });
  expect(tab.focus).toHaveBeenCalled();
});

test.each([
  ["insecure", false, {}],
  ["install", true, { standalone: false, maxTouchPoints: 5 }],
  ["unsupported", true, { standalone: true, maxTouchPoints: 5 }],
])("where push cannot work, the cause is %s", (cause, secure, navigator) => {
  vi.stubGlobal("isSecureContext", secure);
  vi.stubGlobal("navigator", navigator);
  expect(obstacle()).toBe(cause);
});

test("permission is asked for only when a topic is on, and without it the topic stays off", async () => {
  const requestPermission = vi.fn(async () => "default");
  vi.stubGlobal("isSecureContext", true);
  vi.stubGlobal("Notification", { requestPermission });
  await choose({ topics: [], quiet: null });
  expect(requestPermission).not.toHaveBeenCalled();
  await expect(choose({ topics: ["turns"], quiet: null })).rejects.toThrow();
  expect(requestPermission).toHaveBeenCalledOnce();
  expect(wishes.value).toEqual({ topics: [], quiet: null });
});
