import type { MatchRecord } from "../protocol";
import { ask } from "./engine";
import type { SavedMatch } from "./saved";

/** MicroPython's heap grows for as long as one call lasts. */
const DECISIONS_A_CALL = 50;

/** Has the engine play a saved match again, and leaves its table in the worker under `handle`. */
export async function restore(saved: SavedMatch, handle: number): Promise<MatchRecord> {
  const { match, game, players, options, round, seats, decisions } = saved;
  const { state, events } = await ask("open_match", { handle, game, players, options, round, seats });
  for (let done = 0; done < decisions.length; done += DECISIONS_A_CALL) {
    const played = await ask("play", { handle, decisions: decisions.slice(done, done + DECISIONS_A_CALL) });
    Object.assign(state, played.patch);
    events.push(...played.events);
  }
  return { format: 1, match, seq: decisions.length, state, events };
}
