/** The worker takes seconds over a review, so each is worked out once and kept while its replay is. */

import { delMany, get, keys, set } from "idb-keyval";
import { ifAvailable, store } from "../offline/backup";
import { replays } from "../offline/saved";
import type { Review, Step } from "./review";

/** Raise it when the engine would review a match differently. */
const VERSION = 1;
const PREFIX = "review.";

interface Kept extends Pick<Review, "exact" | "split" | "costliest"> {
  version: number;
  chances: Step["chances"][];
}

/** `bare` is the review's steps, which cost nothing to lay out again. */
export async function keptReview(match: string, bare: Review): Promise<Review | null> {
  const kept = await ifAvailable(() => get<Kept>(PREFIX + match, store));
  if (kept?.version !== VERSION || kept.chances?.length !== bare.steps.length) return null;
  const { exact, split, costliest, chances } = kept;
  const steps = bare.steps.map((step, at) => ({ ...step, chances: chances[at] ?? null }));
  return { ...bare, exact, split, costliest, steps };
}

export function keepReview(match: string, { exact, split, costliest, steps }: Review): Promise<void> {
  const kept: Kept = {
    version: VERSION,
    exact,
    split,
    costliest,
    chances: steps.map((step) => step.chances),
  };
  return ifAvailable(async () => {
    await set(PREFIX + match, kept, store);
    const wanted = replays.peek().map((saved) => PREFIX + saved.match);
    const stale = (await keys<string>(store)).filter(
      (key) => key.startsWith(PREFIX) && !wanted.includes(key),
    );
    await delMany(stale, store);
  });
}
