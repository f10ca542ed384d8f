/** What a game gives the page in order to be drawn. Lengths are drawing units: a square is CELL wide. */

import type { ComponentType } from "preact";
import type { Move, Place, Setup } from "../protocol";
import type { Point } from "./plane";

export const CELL = 100;

/** A key of this folder's catalogue, with the values for its places. */
export type Phrase = [key: keyof typeof import("./text/en.json"), values?: Record<string, number>];

export interface Spot extends Point {
  /** Tokens that share it stand in a row, this far apart, and not in a pile. */
  spread?: Point;
  /** Draws a token here larger or smaller than on the track. */
  scale?: number;
}

export interface ArtProps {
  setup: Setup;
  viewer: number | null;
  theme: string;
  /** Leave out what cannot be seen on a thumbnail. */
  mini?: boolean;
}

/** A rival token that one roll would bring onto a place. */
export interface Threat {
  seat: number;
  behind: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** Enough to draw a position. */
export interface Drawing {
  box(setup: Setup): Box;
  /** A token's width. */
  tokenSize: number;
  Art: ComponentType<ArtProps>;
  /** Which of the six seat colours a seat wears. */
  colour(setup: Setup, seat: number): number;
  spot(setup: Setup, viewer: number | null, seat: number, token: number, place: number): Spot;
}

export interface BoardView extends Drawing {
  /** The seat's corner, clockwise from the bottom left: one of four, or of six at a larger table. */
  corner(setup: Setup, seat: number, viewer: number | null): number;
  /** Where to write a seat's name, on a board that is turned to nobody. */
  yardEdge?(setup: Setup, seat: number): Point;
  /** The line that a `jumped` token follows. */
  route?(setup: Setup, from: number, to: number): Point[];
  /** The squares to draw a wall round. */
  walls?(setup: Setup, viewer: number | null, positions: Place[]): Point[];
  /** Names a place, as in "on square 12". */
  where(setup: Setup, place: number): Phrase;
  /** What a move that captures nothing is good for, in a word or two. It `escapes` if it ends every threat to the token. */
  purpose?(setup: Setup, from: number, move: Move, escapes: boolean): Phrase;
  /** The threats to a token of `seat` on `place`, nearest first. */
  threats?(setup: Setup, positions: Place[], seat: number, place: number): Threat[];
  /** Seats with the same number win together. */
  team?(setup: Setup, seat: number): number;
  /** How much of its way a token has come, from 0 to 1. */
  progress(setup: Setup, place: number): number;
  /** How far a seat has come, in a word or two. */
  standing(setup: Setup, place: Place): Phrase;
}

export function tokensOf(place: Place): number[] {
  return typeof place === "number" ? [place] : place;
}
