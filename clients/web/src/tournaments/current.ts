/** The one tournament that this page tracks: the one on screen, or else the one that the player is in. */

import { effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { hidden } from "../app/document";
import { tournamentCode } from "../home/code";
import { socket } from "../online/session";
import type { Tournament } from "../protocol";
import { type Subject, Tracker } from "./tracker";

export const tracker = new Tracker(socket);

/** Of the standings. They are read on any screen, so that the tournament's own opens at once. */
export const FIRST_ROWS = 10;

const onScreen = signal<Subject | null>(null);
/** The code of the unfinished tournament that the player has entered or organises. */
export const ownCode = signal<string | null>(null);

effect(() =>
  tracker.track(onScreen.value ?? (ownCode.value ? { code: ownCode.value, top: FIRST_ROWS } : null)),
);

// A phone's clocks may have stood still while it slept.
hidden.subscribe((away) => away || tracker.refresh());

/** Null until it has been read. */
export function useTournament(code: string, top: number | null): Tournament | null {
  useLayoutEffect(() => {
    onScreen.value = { code, top };
  }, [code, top]);
  useLayoutEffect(
    () => () => {
      onScreen.value = null;
    },
    [],
  );
  return tracked(code);
}

export function tracked(code: string): Tournament | null {
  const tournament = tracker.tournament.value;
  return tournament?.code === code ? tournament : null;
}

export const tournamentPath = (code: string) => `/tournament/${code}`;

/** A link may have lost its capitals, or taken punctuation along. */
export const linkedCode = (linked = "") => tournamentCode(tournamentPath(linked)) ?? linked;
