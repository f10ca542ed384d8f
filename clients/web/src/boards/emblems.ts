/** Small shapes, each centred on the origin and about 20 units across. */

import { star } from "./plane";

const HEART = "M0 10C-20-3-7-15 0-5 7-15 20-3 0 10";

/** One for each seat colour, so that no one has to tell seats apart by colour alone. */
export const EMBLEMS = [
  "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  "M0-11 10.5 7.5h-21z",
  "M0-11.5 10.5 0 0 11.5-10.5 0z",
  "M-8-8h16v16h-16z",
  "M3-10A10.3 10.3 0 1 0 10 4 8.5 8.5 0 0 1 3-10",
  HEART,
];

const FLOWER = "M0-3C-9-14 9-14 0-3M3 0C14-9 14 9 3 0M0 3C9 14-9 14 0 3M-3 0C-14 9-14-9-3 0";

/** `motif` is scattered about. `petal` stands on the origin, 60 wide, and is repeated to make a wreath. */
interface Ornament {
  motif: string;
  petal: string;
}

const MEADOW = { motif: FLOWER, petal: "M-30 0Q-30-35 0-53 30-35 30 0z" };

const ORNAMENTS: Record<string, Ornament> = {
  meadow: MEADOW,
  ocean: {
    motif: "M-12 0Q-3-11 6-2L12-7V7L6 2Q-3 11-12 0",
    petal: "M-34 0C-28-50 14-62 28-36 4-44-2-14 30 0z",
  },
  sunset: { motif: star(12, 6.5, 10), petal: "M-20 0 0-58 20 0zM20 0l11-32 5 32z" },
  candy: {
    motif: HEART,
    petal: "M-28 0C-34-44 34-44 28 0zM24-42a7 7 0 1 0 0-.1z",
  },
  paper: { motif: star(12, 3, 4), petal: "M-3 0v-50h6V0zM24 0l4-30h6L30 0z" },
};

export function ornament(theme: string): Ornament {
  return ORNAMENTS[theme] ?? MEADOW;
}
