/** A shorter match to suggest in place of a long one. */

import type { GameName, Options, Setup } from "../protocol";

/** A guess at a relaxed table: the tap, the tumble and the walk. */
const SECONDS_A_ROLL = 4;
const LONG_MINUTES = 45;

/** Each changes the game more than the one before. */
const SHORTCUTS: Record<GameName, Options[]> = {
  snakes: [{ overshoot: "win" }, { overshoot: "win", play_on: false }],
  ludo: [
    { tokens: 3, start_out: true },
    { tokens: 2, start_out: true },
    { tokens: 2, start_out: true, play_on: false },
  ],
};

export interface QuickGame {
  setup: Setup;
  minutes: number;
}

export function minutesFor(rolls: number): number {
  return Math.max(1, Math.round((rolls * SECONDS_A_ROLL) / 60));
}

/** The least change that makes a long match short enough, or else the shortest. Null if nothing is gained. */
export async function quickGame(
  long: Setup,
  usual: number,
  rolls: (setup: Setup) => Promise<number>,
): Promise<QuickGame | null> {
  let best = { setup: long, minutes: minutesFor(usual) };
  for (const shortcut of SHORTCUTS[long.game]) {
    if (best.minutes <= LONG_MINUTES) break;
    const setup = { ...long, options: { ...long.options, ...shortcut } };
    const minutes = minutesFor(await rolls(setup));
    if (minutes < best.minutes) best = { setup, minutes };
  }
  return best.setup === long ? null : best;
}
