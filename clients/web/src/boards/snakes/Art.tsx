/** The hundred squares as one winding road, with the board's snakes and ladders laid over it. */

import { ornament } from "../emblems";
import { Frame } from "../Frame";
import { heading, line, offset, range, star } from "../plane";
import type { ArtProps } from "../view";
import { BOX, centre, GOAL, jumpsOf, numberPoint, PORCH_STEP, RIM, SIDE, SIZE } from "./grid";
import { Ladder } from "./Ladder";
import { Snake } from "./Snake";
import { jumpLine } from "./spine";

/** Tiles for a row that runs to the right. Each points into the next, which shows the way. */
const TILES = {
  straight: "M-50-46H50V-13L61 0 50 13V46H-50V13L-39 0-50-13Z",
  rowStart: "M-47-12Q-47-46-13-46H50V-13L61 0 50 13V46H47V50H13L0 39-13 50H-47Z",
  rowEnd: "M-50-46H-47V-50H-13L0-61 13-50H47V12Q47 46 13 46H-50V13L-39 0-50-13Z",
  goal: "M-50-46H25Q47-46 47-24V24Q47 46 25 46H-50V13L-39 0-50-13Z",
};
const SQUARES = range(GOAL).map((index) => index + 1);
const CUP =
  "M-15-17h30v10a15 15 0 0 1-11 14v7h8v6h-24v-6h8V7a15 15 0 0 1-11-14zM-15-12h-8q0 13 10 14M15-12h8q0 13-10 14";

function tileShape(square: number): string {
  if (square === GOAL) return TILES.goal;
  return square % SIZE === 1 ? TILES.rowStart : square % SIZE === 0 ? TILES.rowEnd : TILES.straight;
}

function placed(square: number): string {
  const { x, y } = centre(square);
  return `translate(${x} ${y}) scale(${Math.floor((square - 1) / SIZE) % 2 ? -1 : 1} 1)`;
}

/** A small arrowhead under the number, pointing at the next square. */
function arrow(square: number): string {
  const angle = heading(centre(square), centre(square + 1));
  const middle = { x: centre(square).x - 25, y: centre(square).y + 26 };
  return line([offset(middle, angle, -4, -8), offset(middle, angle, 4, 0), offset(middle, angle, -4, 8)]);
}

export function Art({ setup, theme, mini }: ArtProps) {
  const jumps = jumpsOf(setup);
  const starts = new Map(jumps.map(([from, to]) => [from, from < to ? "foot" : "bite"]));
  const tone = (square: number) => (square === GOAL ? "goal" : (starts.get(square) ?? `tone-${square % 4}`));
  // A body hangs below its head, so drawing the highest first leaves every face in sight.
  const snakes = jumps
    .filter(([from, to]) => from > to)
    .map((jump, kind) => ({ jump, kind }))
    .sort((a, b) => b.jump[0] - a.jump[0]);
  const goal = centre(GOAL);
  const porch = Math.max(4, setup.players) * PORCH_STEP - 4;
  return (
    <>
      <Frame box={BOX} rim={RIM} />
      <path
        class="tile porch"
        data-square={0}
        d={`M3 ${SIDE}h34l13-11 13 11h34v6H${porch}q32 0 32 34t-32 34H33q-30 0-30-30z`}
      />
      {range(Math.floor((SIDE - porch - 40) / 98)).map((index) => (
        <path
          key={index}
          class="ornament"
          d={ornament(theme).motif}
          transform={`translate(${porch + 92 + index * 98} ${SIDE + 40}) scale(${index % 2 ? 1.1 : 1.8})`}
        />
      ))}
      {SQUARES.map((square) => (
        <path
          key={square}
          class={`tile ${tone(square)}`}
          data-square={square}
          d={tileShape(square)}
          transform={placed(square)}
        />
      ))}
      {!mini && <path class="onward" d={SQUARES.slice(0, -1).map(arrow).join("")} />}
      <g transform={`translate(${goal.x} ${goal.y + 17})`}>
        <path class="cup" d={CUP} />
        <path class="glint" d={star(7, 3)} transform="translate(0 -6)" />
      </g>
      {jumps.map((jump) => jump[0] < jump[1] && <Ladder key={jump.join()} jump={jump} />)}
      {snakes.map(({ jump, kind }) => (
        <Snake key={jump.join()} jump={jump} spine={jumpLine(jumps, ...jump)} kind={kind} mini={mini} />
      ))}
      {!mini &&
        SQUARES.map((square) => (
          <text key={square} class={`number ${tone(square)}`} {...numberPoint(square)} dy="11">
            {square}
          </text>
        ))}
    </>
  );
}
