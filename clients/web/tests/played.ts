import { execFileSync } from "node:child_process";
import type { GameEvent, GameName, Options, State } from "../src/protocol";

export interface Step {
  state: State;
  events: GameEvent[];
}

export const FOUR = ["Asha", "Ben", "Chen", "Dara"];
export const SIX = [...FOUR, "Elif", "Femi"];

/** A match from the real engine: its opening, then one step for each decision. See played.py. */
export function played(game: GameName, script: string | number, names = FOUR, options: Options = {}): Step[] {
  const match = { game, names, options, [typeof script === "string" ? "decisions" : "seed"]: script };
  const printed = execFileSync(
    process.env.DICEHALL_PYTHON ?? "python3",
    ["-B", "tests/played.py", JSON.stringify(match)],
    {
      encoding: "utf8",
      maxBuffer: 2 ** 26,
      env: { ...process.env, PYTHONPATH: "../../engine" },
    },
  );
  return JSON.parse(printed);
}

export function last(steps: Step[]): State {
  return (steps.at(-1) as Step).state;
}
