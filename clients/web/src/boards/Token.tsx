/** The playing pieces. Each is drawn in a box 100 wide whose origin is the middle of the square it stands on. */

import type { Setup } from "../protocol";
import { seatColour } from "./drawings";
import { EMBLEMS } from "./emblems";
import "./token.css";

interface Figure {
  body: string;
  shade: string;
  shine: string;
  /** Parts in brass. */
  trim?: string;
  /** The height of the emblem, and its scale. */
  emblem: [number, number];
}

const PAWN: Figure = {
  body: "M-12-23a21 21 0 1 1 24 0Q15-2 30 13Q34 18 33 24C28 39-28 39-33 24Q-34 18-30 13Q-15-2-12-23Z",
  shade:
    "M9-59a21 21 0 0 1 3 36Q15-2 30 13Q34 18 33 24C28 39-28 39-33 24C-15 31 21 28 19 15Q7-4 4-23Q22-38 9-59Z",
  shine: "M-14-42q0-12 12-13q4 3-1 6t-6 8q-3 3-5-1M-13-6q-4 11-11 19q0 4 4 2q7-9 7-21",
  trim: "M-15-25h30a4 4 0 0 1 0 8h-30a4 4 0 0 1 0-8z",
  emblem: [9, 1.15],
};

const FIGURES: Record<string, Figure> = {
  pawn: PAWN,
  gem: {
    body: "M-21-46H21L38-19 0 35-38-19Z",
    shade: "M21-46 38-19 0 35 17-19ZM-17-19 0-46 17-19Z",
    shine: "M-21-46-17-19H-38ZM-31-15h9L-11 14Z",
    emblem: [-4, 1.1],
  },
  crown: {
    body: "M-29 24-37-32-17-13 0-46 17-13 37-32 29 24Q0 38-29 24Z",
    shade: "M0-46 17-13 37-32 29 24 16 28Q20-2 0-46Z",
    shine: "M-31-20l7 7 2 24-5-1z",
    trim: "M-31 17Q0 29 31 17v10Q0 41-31 27zM-43-35a6 6 0 1 0 0-.1zM31-35a6 6 0 1 0 0-.1zM-7-50a7 7 0 1 0 0-.1z",
    emblem: [2, 1.15],
  },
  orb: {
    body: "M-35-13a35 35 0 1 1 0 .1Z",
    shade: "M20-42A35 35 0 1 1-29 7C2 22 38-6 20-42Z",
    shine: "M-27-18q2-21 22-23q6 3 0 6q-13 4-16 17q-4 4-6 0",
    trim: "M-19 15Q0 25 19 15L27 28Q0 41-27 28Z",
    emblem: [-11, 1.3],
  },
  rocket: {
    body: "M0-62Q27-40 22-2L36 14V32L16 22H-16L-36 32V14L-22-2Q-27-40 0-62Z",
    shade: "M0-62Q27-40 22-2L36 14V32L16 22H8Q21-28 0-62ZM-22-2-16 22-36 32V14Z",
    shine: "M-15-12q-2-18 5-27l4 1q-6 12-5 26z",
    trim: "M0-62Q11-53 16-41Q0-46-16-41-11-53 0-62ZM-11 22h22Q9 33 0 39-9 33-11 22Z",
    emblem: [-9, 1.15],
  },
};

const TOKEN_BOX = "-50 -70 100 115";

interface TokenProps {
  colour: number;
  look?: string;
}

/** For use inside an SVG. */
export function TokenFigure({ colour, look = "" }: TokenProps) {
  const { body, shade, shine, trim, emblem } = FIGURES[look] ?? PAWN;
  return (
    <g class={`token colour-${colour}`} data-look={look}>
      <path class="halo" d={body + (trim ?? "")} />
      <path class="body" d={body} />
      <path class="shade" d={shade} />
      <path class="shine" d={shine} />
      {trim && <path class="trim" d={trim} />}
      <path class="emblem" d={EMBLEMS[colour]} transform={`translate(0 ${emblem[0]}) scale(${emblem[1]})`} />
    </g>
  );
}

export function Token(props: TokenProps) {
  return (
    <svg class="token-box" viewBox={TOKEN_BOX} aria-hidden="true">
      <TokenFigure {...props} />
    </svg>
  );
}

/** A seat's token beside its name. `look` is the name of a token style, or a seat's whole look. */
export function SeatBadge(props: { setup: Setup; seat: number; look?: string | { token: string } }) {
  const look = typeof props.look === "object" ? props.look.token : props.look;
  return <Token colour={seatColour(props.setup, props.seat)} look={look} />;
}
