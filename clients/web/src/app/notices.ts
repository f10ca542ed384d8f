/** Short messages that float over any screen. */

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** A notice with an action stays until it is used or dismissed. */
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 6000;

export const notices = signal<Notice[]>([]);

/** Returns the function that takes the notice down. */
export function notify(text: string, action?: Notice["action"]): () => void {
  const notice = { text, action };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice];
  if (!action) setTimeout(() => dismiss(notice), SHOWN_MS);
  return () => dismiss(notice);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}
