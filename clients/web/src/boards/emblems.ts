/** Small shapes, each centred on the origin and about 20 units across. */

import { star } from "./plane";

/** One for each seat colour, so that no one has to tell seats apart by colour alone. */
export const EMBLEMS = [
  "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  "M0-11 10.5 7.5h-21z",
  "M0-11.5 10.5 0 0 11.5-10.5 0z",
  "M-8-8h16v16h-16z",
];

const FLOWER = "M0-3C-9-14 9-14 0-3M3 0C14-9 14 9 3 0M0 3C9 14-9 14 0 3M-3 0C-14 9-14-9-3 0";

const MOTIFS: Record<string, string> = {
  meadow: FLOWER,
  ocean: "M-12 0Q-3-11 6-2L12-7V7L6 2Q-3 11-12 0",
  sunset: star(12, 6.5, 10),
  candy: "M0 10C-20-3-7-15 0-5 7-15 20-3 0 10",
  paper: star(12, 3, 4),
};

/** The ornament of a board theme. */
export function motif(theme: string): string {
  return MOTIFS[theme] ?? FLOWER;
}
