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

const here = () => location.hash.slice(1) || "/";

/** The part of the URL after `#`. */
export const address = signal(here());
addEventListener("hashchange", () => {
  address.value = here();
});

/** Goes to a path such as `/live`. Links need none of this: `<a href="#/live">` works. */
export function navigate(path: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", `#${path}`);
  address.value = here();
}
