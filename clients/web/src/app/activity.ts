/** What the player is doing, for the parts of the page that must know. */

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";

/** True while a table, a lobby or a queue is on screen and unfinished: no time to offer a new release. */
export const busy = signal(false);

export function useBusy(unfinished: boolean): void {
  useEffect(() => {
    busy.value = unfinished;
    return () => {
      busy.value = false;
    };
  }, [unfinished]);
}

/** The match most recently on screen, which a problem report names. */
export const lastMatch = signal<string | null>(null);

/** The server refuses a report that names a longer one, and a link may hold anything. */
const LONGEST_ID = 64;

export function useLastMatch(match: string | undefined): void {
  useLayoutEffect(() => {
    if (match) lastMatch.value = match.slice(0, LONGEST_ID);
  }, [match]);
}

/** The screen's name, and a call to act that leads the title while the tab is hidden. */
export const screenTitle = signal("");
export const attention = signal("");
