/** Finds a finished match, here or on the server, and has the engine go through it. */

import { useEffect, useState } from "preact/hooks";
import { ApiError, api } from "../app/api";
import { isGameName } from "../app/games";
import { recovered } from "../offline/backup";
import { ask, EngineError, newHandle, release } from "../offline/engine";
import { restore } from "../offline/restore";
import { isLocalMatch, replays } from "../offline/saved";
import type { MatchRecord } from "../protocol";
import { keepReview, keptReview } from "./cache";
import type { Review } from "./review";

export type Obstacle =
  "unknown_game" | "not_found" | "not_kept" | "unfinished" | "closed" | "unreachable" | "bad_record";

/** `review` has its steps at once, and its chances when `progress` is null. */
export interface Loaded {
  record: MatchRecord;
  review: Review;
  progress: number | null;
}

export interface Blocked {
  obstacle: Obstacle;
  /** The engine's or the server's own words. */
  detail?: string;
}

async function recordOf(match: string, handle: number): Promise<MatchRecord | null> {
  if (!isLocalMatch(match)) return api(`matches/${encodeURIComponent(match)}`);
  await recovered;
  const saved = replays.peek().find((each) => each.match === match);
  return saved ? restore(saved, handle) : null;
}

function blockedBy(error: unknown): Blocked {
  if (error instanceof ApiError && error.code === "not_found") return { obstacle: "not_found" };
  if (error instanceof EngineError && !error.code.startsWith("engine_")) {
    return { obstacle: "bad_record", detail: error.message };
  }
  console.warn(error);
  return { obstacle: "unreachable" };
}

async function* stages(match: string, handle: number): AsyncGenerator<Loaded | Blocked> {
  const record = await recordOf(match, handle);
  if (!record) return yield { obstacle: "not_kept" };
  if (!isGameName(record.state.game)) return yield { obstacle: "unknown_game" };
  const { status } = record.state;
  // Expert's opinion of a match in play would be a hint.
  if (status !== "finished") return yield { obstacle: status === "closed" ? "closed" : "unfinished" };

  const steps = await ask("open_review", { handle, record });
  yield { record, review: steps, progress: 0 };
  // The server's numpy is far quicker. Without an answer from it, the worker gets there too.
  const local = isLocalMatch(match);
  let review = await (local
    ? keptReview(match, steps)
    : api<Review>(`matches/${match}/review`).catch(() => null));
  while (!review) {
    const advanced = await ask("advance_review", { handle });
    review = advanced.review;
    if (review && local) await keepReview(match, review);
    if (!review) yield { record, review: steps, progress: Math.floor(advanced.progress * 50) / 50 };
  }
  yield { record, review, progress: null };
}

/** Null while loading. Raising `attempt` tries again. */
export function useReview(match: string, attempt: number): Loaded | Blocked | null {
  const [latest, setLatest] = useState<Loaded | Blocked | null>(null);
  useEffect(() => {
    const handle = newHandle();
    let wanted = true;
    let shown: number | null | undefined;
    async function follow(): Promise<void> {
      for await (const stage of stages(match, handle)) {
        if (!wanted) return;
        if ("progress" in stage && stage.progress === shown) continue;
        if ("progress" in stage) shown = stage.progress;
        setLatest(stage);
      }
    }
    setLatest(null);
    follow()
      .catch((error) => wanted && setLatest(blockedBy(error)))
      .finally(() => release(handle));
    return () => {
      wanted = false;
    };
  }, [match, attempt]);
  return latest;
}
