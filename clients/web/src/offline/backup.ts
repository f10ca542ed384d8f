/**
 * Chromium writes localStorage to disk many seconds late, so a killed browser would take moves back. A copy in
 * IndexedDB is on disk before a move is shown. Both count their revisions, and the copy is used only if it is ahead.
 */

import { batch } from "@preact/signals";
import { createStore, get, set } from "idb-keyval";
import { stored } from "../app/storage";
import { replays, type SavedMatch, type Sitting, sitting, type Tally, tallies } from "./saved";

interface Backup {
  version: number;
  revision: number;
  match: Sitting | null;
  replays: SavedMatch[];
  records: Tally[];
}

const VERSION = 1;
const KEY = "offline";
/** Some browsers never answer, and play must go on from localStorage. */
const PATIENCE_MS = 15_000;

const revision = stored("offline.revision", 1, 0, Number.isSafeInteger);
export const store = createStore("dicehall", "backups");
let answering = true;

export async function ifAvailable<T>(request: () => Promise<T>): Promise<T | undefined> {
  if (!answering) return undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => {
      answering = false;
      resolve(undefined);
    }, PATIENCE_MS);
  });
  try {
    return await Promise.race([request(), silence]);
  } catch (error) {
    console.warn(error);
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves once the saved match, the replays and the records are as new as any on this device. */
export const recovered = ifAvailable(() => get<Backup>(KEY, store)).then((backup) => {
  // A match with no revision was put there by something that keeps no copy, so the copy says nothing of it.
  const foreign = !revision.peek() && sitting.peek();
  if (backup?.version !== VERSION || backup.revision <= revision.peek() || foreign) return;
  batch(() => {
    sitting.value = backup.match;
    replays.value = backup.replays;
    tallies.value = backup.records;
    revision.value = backup.revision;
  });
});

export async function backUp(): Promise<void> {
  // The time keeps a revision ahead of a copy that could not be read.
  revision.value = Math.max(Date.now(), revision.peek() + 1);
  const backup: Backup = {
    version: VERSION,
    revision: revision.peek(),
    match: sitting.peek(),
    replays: replays.peek(),
    records: tallies.peek(),
  };
  await ifAvailable(() => set(KEY, backup, store));
}
