/** A board being drawn, and its form in a link. */

import { defaultOptions, gameInfo } from "../app/games";
import { stored } from "../app/storage";
import type { Jump } from "../protocol";
import { writeJumps } from "../setup/choices";

export interface Draft {
  jumps: Jump[];
  overshoot: string;
}

export const OVERSHOOTS = (gameInfo("snakes").options.overshoot?.values ?? []).map(String);

/** The last board edited on this device, as a query. Looking at someone else's link leaves it alone. */
export const lastEdited = stored("editor", 1, "", (value) => typeof value === "string");

export function draftQuery({ jumps, overshoot }: Draft): string {
  return `jumps=${writeJumps(jumps)}&overshoot=${overshoot}`;
}

/** The form for one way to play, with this board and whatever was chosen on the form that led here. */
export function formAddress(way: string, draft: Draft, back: string | null): string {
  const earlier = new URLSearchParams(back?.split("?")[1]);
  for (const name of ["jumps", "overshoot", "board"]) earlier.delete(name);
  return `#/${way}/snakes?${[draftQuery(draft), String(earlier)].filter(Boolean).join("&")}`;
}

/** `unread` is the first part that is not a pair of squares; the rest of the link is kept. */
export function readDraft(query: URLSearchParams): { draft: Draft; unread?: string } {
  const parts = (query.get("jumps") ?? "").split(",").flatMap((part) => part.trim() || []);
  const isPair = (part: string) => /^\d{1,6}-\d{1,6}$/.test(part);
  const jumps = parts.filter(isPair).map((part) => part.split("-").map(Number) as Jump);
  const overshoot = OVERSHOOTS.find((each) => each === query.get("overshoot"));
  return {
    draft: { jumps, overshoot: overshoot ?? String(defaultOptions("snakes").overshoot) },
    unread: parts.find((part) => !isPair(part))?.slice(0, 40),
  };
}
