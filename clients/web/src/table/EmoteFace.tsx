/** A picture for each phrase. They are drawn here because not every device has the emoji. */

import type { Emote } from "../protocol";

const DISC = "M-17 0a17 17 0 1 0 0-.1z";
const YELLOW = "#ffd45e";

/** A shape, its colour, and the lines drawn over it. */
const PICTURES: Record<Emote, [shape: string, colour: string, lines: string]> = {
  hello: [
    "M-8 15-17 2q2-5 8 1V-12q3-5 5 0v-3q3-5 6 0v2q3-4 5 1v4q4-4 5 1V7Q11 18 1 18q-6 0-9-3z",
    YELLOW,
    "M-4-12v10M2-13v11M7-8v7",
  ],
  good_luck: [
    "M0 0C-21-17 0-22 0-12 0-22 21-17 0 0 17-21 22 0 12 0 22 0 17 21 0 0 21 17 0 22 0 12 0 22-21 17 0 0-17 21-22 0-12 0-22 0-17-21 0 0z",
    "#4cc76f",
    "",
  ],
  nice: ["M-17-2h8L-1-17q8 0 5 12h10q4 2 3 6L13 16H-17z", YELLOW, "M-9-2v18"],
  oops: [DISC, "#ffab91", "M-10-8l5 3-5 3M10-8 5-5l5 3M-8 8q2.7-4 5.3 0t5.4 0T8 8"],
  wow: [DISC, YELLOW, "M-6-7v3M6-7v3M-4 7a4 5 0 1 0 0-.1"],
  hurry: ["M-12-17h24Q12-5 3 0q9 5 9 17h-24Q-12 5-3 0q-9-5-9-17z", "#9fd4ff", "M-5-9H5L0-4zM-6 13 0 8l6 5z"],
  thanks: ["M0 17C-32-4-11-26 0-9 11-26 32-4 0 17z", "#ff6b81", ""],
  good_game: [DISC, YELLOW, "M-10-4q3-5 6 0M4-4q3-5 6 0M-9 3H9Q8 12 0 12T-9 3z"],
};

export function EmoteFace({ emote }: { emote: Emote }) {
  const [shape, colour, lines] = PICTURES[emote];
  return (
    <svg class="emote-face" viewBox="-20 -20 40 40" aria-hidden="true">
      <path d={shape} fill={colour} />
      <path d={lines} fill="none" />
    </svg>
  );
}
