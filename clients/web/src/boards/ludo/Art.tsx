/** A Ludo board of four arms or six: the yards, the ring, the home columns and the centre. */

import { EMBLEMS } from "../emblems";
import { Frame } from "../Frame";
import { line, type Point, range, star } from "../plane";
import type { ArtProps } from "../view";
import { angleOf, columnPoint, cornerOf, gridOf, MARGIN, RIM, ringPoint, starsOf } from "./grid";
import { at, type CornerProps, Yard } from "./Yard";

const STAR = star(37, 17);
const ARROW = "M0-30 26 0H11V27H-11V0H-26Z";
const CHEVRON = "M-20 10 0-11 20 10";

/** `Frame`'s edge for a board that is no rectangle: strokes along its outline, each narrower than the last. */
const EDGE = [
  [MARGIN, "var(--frame)"],
  [MARGIN - 3, "#ffffff38"],
  [MARGIN - 6, "var(--frame)"],
  [12, "#f4c65c"],
  [7, "var(--ground)"],
] as const;

interface SquareProps {
  point: Point;
  angle: number;
  kind: string;
  ring?: number;
}

function Square({ point, angle, kind, ring }: SquareProps) {
  // Of the four turns that fit, this one keeps the lip at the bottom.
  const upright = ((angle + 45) % 90) - 45;
  return (
    <g class={`square ${kind}`} data-square={ring} transform={at(point, upright)}>
      <rect class="lip" x="-47" y="-47" width="94" height="94" rx="15" />
      <rect class="top" x="-47" y="-47" width="94" height="87" rx="15" />
    </g>
  );
}

function Corner(props: CornerProps) {
  const { setup, colour, corner } = props;
  const grid = gridOf(setup);
  const angle = angleOf(grid, corner);
  const column = range(grid.home - grid.column).map((step) => columnPoint(grid, corner, grid.column + step));
  return (
    <g class={`quarter colour-${colour}`}>
      <Yard {...props} />
      {column.map((point, step) => (
        <g key={step}>
          <Square point={point} angle={angle} kind="painted" />
          <path class="inlay" d={EMBLEMS[colour]} transform={`${at(point)} translate(0 -3) scale(1.8)`} />
        </g>
      ))}
      <path class="start-arrow" d={ARROW} transform={at(ringPoint(grid, corner, 0), angle)} />
      <path class="turn-in" d={CHEVRON} transform={at(ringPoint(grid, corner, grid.column - 1), angle)} />
      <g transform={`rotate(${angle}) scale(0.975)`}>
        <path class="home" d={`M0 0 150 ${grid.hub}H-150z`} />
        <path class="home-facet" d={`M0 0V${grid.hub}H-150z`} />
      </g>
    </g>
  );
}

export function Art(props: ArtProps) {
  const { setup, viewer } = props;
  const grid = gridOf(setup);
  const first = cornerOf(setup, 0, viewer);
  const stars = starsOf(setup);
  return (
    <>
      {grid.arms > 4 ? (
        EDGE.map(([width, stroke]) => (
          <path
            key={width}
            class="outline"
            d={`${line(grid.outline)}Z`}
            style={{ stroke, fill: stroke }}
            stroke-width={2 * width}
          />
        ))
      ) : (
        <Frame box={grid.box} rim={RIM} />
      )}
      {range(grid.ring).map((square) => {
        const owner = grid.starts.indexOf(square);
        const kind =
          owner >= 0
            ? `painted colour-${owner}`
            : stars.includes(square)
              ? "starred"
              : square % 2
                ? "shaded"
                : "";
        const point = ringPoint(grid, first, square);
        return (
          <Square key={square} point={point} angle={angleOf(grid, point.corner)} kind={kind} ring={square} />
        );
      })}
      {stars.map((square) => (
        <path key={square} class="star" d={STAR} transform={at(ringPoint(grid, first, square))} />
      ))}
      {range(grid.arms).map((colour) => (
        <Corner key={colour} {...props} colour={colour} corner={cornerOf(setup, colour, viewer)} />
      ))}
      <g transform={`scale(${grid.hub / 150})`}>
        <circle class="medal" r="44" />
        <path class="medal-star" d={star(31, 14)} />
      </g>
    </>
  );
}
