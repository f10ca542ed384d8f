/** What a thumbnail needs of each game. It is apart from `views.ts` so that the first screen loads no more. */

import type { GameName, Setup } from "../protocol";
import { ludoDrawing } from "./ludo/drawing";
import { snakesDrawing } from "./snakes/drawing";
import type { Drawing } from "./view";

export const DRAWINGS: Record<GameName, Drawing> = { snakes: snakesDrawing, ludo: ludoDrawing };

export function viewBox(setup: Setup): string {
  const { x, y, width, height } = DRAWINGS[setup.game].box(setup);
  return `${x} ${y} ${width} ${height}`;
}

export function seatColour(setup: Setup, seat: number): number {
  return DRAWINGS[setup.game].colour(setup, seat);
}
