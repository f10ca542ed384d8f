/** The engine itself, in a worker that starts with the first question. Needs no server. */

import type { Reason } from "../../app/api";
import type { Jump, Setup } from "../../protocol";
import type { Answer, BoardOdds, Calls } from "./calls";

/** `code` is the engine's own for a refusal, `engine_missing` if it could not load, or `engine_failed`. */
export class EngineError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly reason?: Reason | null,
  ) {
    super(message);
  }
}

let worker: Worker | null = null;
let lastId = 0;
const waiting = new Map<number, (answer: Answer) => void>();

/** Fails every open question. The next one starts a new worker, which may find the network back. */
function abandon(message: string): void {
  worker?.terminate();
  worker = null;
  for (const [id, settle] of waiting) settle({ id, error: { code: "engine_missing", message } });
}

function start(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onerror = (event) => abandon(event.message ?? "The worker did not load.");
  started.onmessage = ({ data }: MessageEvent<Answer>) => {
    if (data.error?.code === "engine_missing") abandon(data.error.message);
    else waiting.get(data.id)?.(data);
  };
  return started;
}

export function ask<M extends keyof Calls>(
  method: M,
  given: Parameters<Calls[M]>[0],
): Promise<ReturnType<Calls[M]>> {
  return new Promise((resolve, reject) => {
    const id = ++lastId;
    worker ??= start();
    worker.postMessage({ id, method, given });
    waiting.set(id, ({ value, error }) => {
      waiting.delete(id);
      if (error) reject(new EngineError(error.code, error.message, error.reason));
      else resolve(value as ReturnType<Calls[M]>);
    });
  });
}

export function newHandle(): number {
  return ++lastId;
}

/** Lets the worker forget a table or a review. */
export function release(handle: number): void {
  if (worker) ask("release", { handle }).catch(console.warn);
}

/** Starts the engine ahead of its first use. */
export function warmUp(): Promise<unknown> {
  return ask("release", { handle: newHandle() });
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] as number;
}

/** About how many rolls such a match takes, all seats together. */
export function usualRolls({ game, players, options }: Setup): Promise<number> {
  return ask("usual_rolls", { game, players, options });
}

/** Why a board cannot be played, or else how many turns it takes one token. */
export function boardOdds(jumps: Jump[], overshoot = "bounce", sixAgain = false): Promise<BoardOdds> {
  return ask("board_odds", { jumps, overshoot, six_again: sixAgain });
}

export function randomBoard(): Promise<Jump[]> {
  return ask("random_board", { seed: randomSeed() });
}
