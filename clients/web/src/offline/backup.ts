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

/** A request is always made, so a store that was only slow catches up. It is not waited for while the store is silent. */
export async function ifAvailable<T>(request: () => Promise<T>): Promise<T | undefined> {
  const answer = Promise.resolve()
    .then(request)
    .catch((error) => void console.warn(error))
    .finally(() => {
      answering = true;
    });
  if (!answering) return undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => {
      answering = false;
      resolve(undefined);
    }, PATIENCE_MS);
  });
  return Promise.race([answer, silence]).finally(() => clearTimeout(timer));
}

/** A copy that comes late still counts, unless play has gone on without it. */
async function recover(): Promise<void> {
  const [known, before] = [revision.peek(), sitting.peek()];
  // A match with no revision was put there by something that keeps no copy, so the copy says nothing of it.
  if (!known && before) return;
  const backup = await get<Backup>(KEY, store);
  const now = sitting.peek();
  const playedOn = now?.match !== before?.match || now?.decisions !== before?.decisions;
  if (backup?.version !== VERSION || backup.revision <= known || playedOn) return;
  batch(() => {
    sitting.value = backup.match;
    replays.value = backup.replays;
    tallies.value = backup.records;
  });
  revision.value = Math.max(backup.revision, revision.peek());
  // The older match may have been copied over this one in the meantime.
  backUp();
}

/** Resolves once the saved match, the replays and the records are as new as any on this device. */
export const recovered = ifAvailable(recover);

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
