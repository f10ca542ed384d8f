/** What a screen reader is told, from anywhere in the page. `ui/Announcer.tsx` holds the live regions. */

import { signal } from "@preact/signals";

/** The ids of the open dialogs, topmost last. Everything outside that one is inert, live regions too. */
export const dialogs = signal<string[]>([]);

export const announcements = signal<{ id: number; text: string; within?: string }[]>([]);

const KEPT = 8;
/** A screen reader reports only changes to a region that it already knows. */
const SETTLE_MS = 100;

let waiting: string[] = [];
let lastId = 0;

/** Has a screen reader say `text`, once, whether or not a dialog is open, opening or closing. */
export function announce(text: string): void {
  if (text && waiting.push(text) === 1) deliverOnceSettled();
}

function deliverOnceSettled(): void {
  const within = dialogs.peek().at(-1);
  setTimeout(() => {
    if (dialogs.peek().at(-1) !== within) return deliverOnceSettled();
    const lines = waiting.map((text) => ({ id: ++lastId, text, within }));
    waiting = [];
    announcements.value = [...announcements.peek().slice(-KEPT), ...lines];
  }, SETTLE_MS);
}
