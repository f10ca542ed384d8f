/** The player's slow matches, kept fresh while a screen shows them. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { token } from "../app/api";
import { isGameName } from "../app/games";
import { usePolled } from "../app/polling";
import { hear } from "../online/request";
import type { HeldMatches } from "../protocol";
import { noteHeld } from "./visits";

const POLL_MS = 30_000;

const changes = signal(0);
hear("changed", ({ what }) => what === "matches" && changes.value++);

/** A token begins with its player's id. */
export const playerId = () => token.value?.split(".")[0] ?? "";

export function useHeld() {
  const { data, error } = usePolled<HeldMatches>("me/matches", POLL_MS, `${token.value} ${changes.value}`);
  useEffect(() => data && noteHeld(playerId(), data.matches), [data]);
  return { matches: data?.matches.filter(({ game }) => isGameName(game)), now: data?.now ?? 0, error };
}
