/** Signals that outlive the page, each kept in localStorage as `{version, value}` and shared between tabs. */

import { effect, type Signal, signal } from "@preact/signals";

/** Why something could not be read or kept. The page says so once, and carries on from memory. */
export const storageTrouble = signal<"unavailable" | "unreadable" | null>(null);

/**
 * `accepts` guards against a value of the wrong shape. What cannot be read, such as a later release's
 * format, is set aside under `<key>.unreadable`, so that writing over it loses nothing.
 */
export function stored<T>(
  name: string,
  version: number,
  fallback: T,
  accepts: (value: unknown) => boolean = () => true,
): Signal<T> {
  const key = `dicehall.${name}`;

  function read(): T {
    try {
      const text = localStorage.getItem(key);
      if (text === null) return fallback;
      const kept = parse(text);
      if (kept?.version === version && accepts(kept.value)) return kept.value as T;
      localStorage.setItem(`${key}.unreadable`, text);
      localStorage.removeItem(key);
      storageTrouble.value = "unreadable";
    } catch {
      storageTrouble.value = "unavailable";
    }
    return fallback;
  }

  let saved = read();
  const current = signal(saved);
  effect(() => {
    if (current.value === saved) return;
    saved = current.value;
    try {
      localStorage.setItem(key, JSON.stringify({ version, value: saved }));
    } catch {
      storageTrouble.value = "unavailable";
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    saved = read();
    current.value = saved;
  });
  return current;
}

/** A stored choice among fixed values. */
export function storedChoice<const T>(name: string, values: readonly T[], fallback: T): Signal<T> {
  return stored(name, 1, fallback, (value) => values.includes(value as T));
}

function parse(text: string): { version?: unknown; value?: unknown } | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

let askedToPersist = false;

/**
 * Asks the browser not to clear this site when space runs short.
 * Firefox asks the player, so call it only once there is something to lose.
 */
export function askToPersist(): void {
  if (!askedToPersist) navigator.storage?.persist?.().catch(console.warn);
  askedToPersist = true;
}
