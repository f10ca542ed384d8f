/** Hash routes, so that every screen has a URL under any path prefix. Each feature lists its own in `routes.ts`. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

export interface ScreenProps {
  params: Record<string, string>;
  query: URLSearchParams;
}

export interface Route {
  /** Such as `/guide/:game`. A `:game` only matches the name of a game. */
  path: string;
  load: () => Promise<{ default: ComponentType<ScreenProps> }>;
}

/** What the page notes on each entry of the tab's history. */
interface Entry {
  /** How many of the page's own entries lie behind it. */
  depth: number;
  /** How far it was scrolled when the page last closed. */
  scroll?: number;
}

const here = () => location.hash.slice(1) || "/";

export const pathOf = (address: string) => address.split("?")[0] as string;

/** The part of the URL after `#`. */
export const address = signal(here());

let depth = 0;
const scrolls: (number | undefined)[] = [];

function arrive(): void {
  const entry: Entry = history.state ?? { depth: depth + 1 };
  scrolls[depth] = scrollY;
  depth = entry.depth;
  scrolls[depth] = history.state ? (scrolls[depth] ?? entry.scroll) : 0;
  history.replaceState({ depth }, "");
  address.value = here();
}

// The browser would scroll before the screen is there.
history.scrollRestoration = "manual";
const opened: Entry = history.state ?? { depth };
depth = opened.depth;
scrolls[depth] = opened.scroll;
history.replaceState({ depth }, "");
addEventListener("hashchange", arrive);
addEventListener("beforeunload", () => history.replaceState({ depth, scroll: scrollY }, ""));

/** Goes to a path such as `/live`. Links need none of this: `<a href="#/live">` works. */
export function navigate(path: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](replace ? { depth } : null, "", `#${path}`);
  if (!replace) arrive();
  else if (pathOf(path) !== pathOf(address.peek())) scrolls[depth] = 0;
  address.value = here();
}

/** Keeps the state of the screen at `path` in its address, unless the player has moved on. */
export function replaceQuery(path: string, query: string | URLSearchParams): void {
  if (here() === address.peek() && pathOf(here()) === path)
    navigate(String(query) ? `${path}?${query}` : path, { replace: true });
}

/** Does what the browser's Back does. Where that would leave the page, it goes to `fallback`. */
export function goBack(fallback: string): void {
  if (depth > 0) history.back();
  else navigate(fallback, { replace: true });
}

/** How far the player had scrolled when they last left this entry. */
export const lastScroll = () => scrolls[depth] ?? 0;
