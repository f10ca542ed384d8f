/** Where a colour's tokens wait: a square between the arms of the cross, or a wedge between two of six. */

import { EMBLEMS, ornament } from "../emblems";
import { line, offset, type Point, range } from "../plane";
import type { ArtProps } from "../view";
import { angleOf, colourOf, gridOf, nestPoint, teamOf, tokenCount, yardPoint } from "./grid";

export interface CornerProps extends ArtProps {
  colour: number;
  corner: number;
}

export const at = ({ x, y }: Point, angle = 0) => `translate(${x} ${y}) rotate(${angle})`;

/** The corners of a wedge that is turned by `angle`, the one nearest the board's centre first. */
function tips(angle: number, reach: number): Point[] {
  return range(3).map((tip) => offset({ x: 0, y: 0 }, ((angle - 90 + tip * 120) * Math.PI) / 180, reach, 0));
}

const SQUARE_TIPS = range(4).map((tip) => ({ x: tip % 2 ? 223 : -223, y: tip < 2 ? -223 : 223 }));

function SquareGround() {
  return (
    <>
      <rect class="yard-lip" x="-296" y="-296" width="592" height="592" rx="38" />
      <rect class="yard-top" x="-296" y="-296" width="592" height="582" rx="38" />
      <path class="yard-sheen" d="M-296 130V-258q0-38 38-38H200Q-160-220-296 130" />
      <rect class="yard-line" x="-274" y="-274" width="548" height="540" rx="24" />
    </>
  );
}

function WedgeGround({ angle }: { angle: number }) {
  const wedge = (reach: number) => `${line(tips(angle, reach))}Z`;
  return (
    <>
      <path class="yard-lip wedge" d={wedge(296)} />
      <path class="yard-top wedge" d={wedge(288)} transform="translate(0 -4)" />
      <path class="yard-line" d={wedge(300)} transform="translate(0 -4)" />
    </>
  );
}

export function Yard({ setup, theme, colour, corner }: CornerProps) {
  const grid = gridOf(setup);
  const seats = range(setup.players);
  const seat = seats.find((each) => colourOf(setup, each) === colour);
  const count = seat === undefined ? 0 : tokenCount(setup);
  const wedge = grid.arms > 4;
  const angle = angleOf(grid, corner + 0.5);
  const plate = wedge ? 148 : 212;
  const motifs = wedge ? tips(angle, 226) : SQUARE_TIPS;
  // Each yard wears its partners' colours as a band, and their shapes.
  const partners = seats
    .filter((other) => seat !== undefined && other !== seat && teamOf(setup, other) === teamOf(setup, seat))
    .map((other) => colourOf(setup, other));
  return (
    <g class={count ? "yard" : "yard vacant"} data-yard={colour}>
      <g transform={at(yardPoint(grid, corner))}>
        {wedge ? <WedgeGround angle={angle} /> : <SquareGround />}
        {range(24).map((petal) => (
          <path
            key={petal}
            class="petal"
            d={ornament(theme).petal}
            transform={`rotate(${petal * 15}) translate(0 ${7 - plate}) scale(${wedge ? "0.66 0.48" : 1})`}
          />
        ))}
        {motifs.map((point, tip) => (
          <path
            key={tip}
            class={wedge && !tip ? "yard-shape" : "yard-motif"}
            d={wedge && !tip ? EMBLEMS[colour] : ornament(theme).motif}
            transform={`${at(point)} scale(2.5)`}
          />
        ))}
        <circle class="plate" r={plate} />
        {partners.map((partner, index) => (
          <g key={partner} class={`partner colour-${partner}`}>
            <circle class="band" r={plate} pathLength={12} stroke-dasharray={index} />
            <g transform={at((wedge && motifs[index + 1]) || { x: 0, y: -218 })}>
              <circle r={wedge ? 36 : 42} />
              <path d={EMBLEMS[partner]} transform="scale(2.1)" />
            </g>
          </g>
        ))}
        {(!count || (count > 2 && !wedge)) && (
          <path class="yard-emblem" d={EMBLEMS[colour]} transform={`scale(${count ? 2.6 : plate / 27})`} />
        )}
      </g>
      {range(count).map((token) => (
        <circle
          key={token}
          class="nest"
          r={wedge ? 48 : 62}
          transform={at(nestPoint(grid, corner, token, count))}
        />
      ))}
    </g>
  );
}
