/** The games that the page can draw. A new game is one more entry here and in `drawings.ts`. */

import type { GameName, Place, Setup } from "../protocol";
import { seatColour } from "./drawings";
import { ludoView } from "./ludo/view";
import { range } from "./plane";
import { snakesView } from "./snakes/view";
import { type BoardView, tokensOf } from "./view";

export const VIEWS: Record<GameName, BoardView> = { snakes: snakesView, ludo: ludoView };

export function boardRatio(setup: Setup): number {
  const { width, height } = VIEWS[setup.game].box(setup);
  return width / height;
}

/** A class that sets `--seat`, `--seat-deep` and `--seat-pale`. */
export function seatClass(setup: Setup, seat: number): string {
  return `colour-${seatColour(setup, seat)}`;
}

/** Clockwise from the bottom left. */
export function seatCorner(setup: Setup, seat: number, viewer: number | null): number {
  return VIEWS[setup.game].corner(setup, seat, viewer);
}

/** The seats that win together with this one, itself included. */
export function teamSeats(setup: Setup, seat: number): number[] {
  const team = (of: number) => VIEWS[setup.game].team?.(setup, of) ?? of;
  return range(setup.players).filter((other) => team(other) === team(seat));
}

/** How much of its way each of a seat's tokens has come, from 0 to 1. */
export function progressOf(setup: Setup, place: Place): number[] {
  return tokensOf(place).map((each) => VIEWS[setup.game].progress(setup, each));
}
