/** The Ludo cross: four yards, the ring, the home columns and the centre. */

import type { Setup } from "../../protocol";
import { EMBLEMS, ornament } from "../emblems";
import { Frame } from "../Frame";
import { type Point, range, star } from "../plane";
import type { ArtProps } from "../view";
import {
  BOX,
  CORNERS,
  colourOf,
  columnPoint,
  cornerOf,
  GEOMETRY,
  nestPoint,
  RIM,
  ringPoint,
  starsOf,
  tokenCount,
  turned,
  YARD,
} from "./grid";

const STAR = star(37, 17);
const ARROW = "M0-30 26 0H11V27H-11V0H-26Z";
const CHEVRON = "M-20 10 0-11 20 10";

const at = ({ x, y }: Point, corner = 0) => `translate(${x} ${y}) rotate(${corner * 90})`;

function Square({ point, kind, ring }: { point: Point; kind: string; ring?: number }) {
  return (
    <g class={`square ${kind}`} data-square={ring} transform={at(point)}>
      <rect class="lip" x="-47" y="-47" width="94" height="94" rx="15" />
      <rect class="top" x="-47" y="-47" width="94" height="87" rx="15" />
    </g>
  );
}

interface QuarterProps extends ArtProps {
  colour: number;
  corner: number;
}

function seatOf(setup: Setup, colour: number): number | undefined {
  return range(setup.players).find((seat) => colourOf(setup, seat) === colour);
}

function Yard({ setup, theme, colour, corner }: QuarterProps) {
  const seat = seatOf(setup, colour);
  const count = tokenCount(setup);
  // Partners sit opposite, and each yard wears the other's colour as a band.
  const partner = (colour + 2) % CORNERS;
  return (
    <g class={seat === undefined ? "yard vacant" : "yard"} data-yard={colour}>
      <g transform={at(turned(YARD, corner))}>
        <rect class="yard-lip" x="-296" y="-296" width="592" height="592" rx="38" />
        <rect class="yard-top" x="-296" y="-296" width="592" height="582" rx="38" />
        <path class="yard-sheen" d="M-296 130V-258q0-38 38-38H200Q-160-220-296 130" />
        <rect class="yard-line" x="-274" y="-274" width="548" height="540" rx="24" />
        {range(24).map((petal, _, { length }) => (
          <path
            key={petal}
            class="petal"
            d={ornament(theme).petal}
            transform={`rotate(${(petal * 360) / length}) translate(0 -205)`}
          />
        ))}
        {range(CORNERS).map((each) => (
          <path
            key={each}
            class="yard-motif"
            d={ornament(theme).motif}
            transform={`${at(turned({ x: 224, y: 222 }, each))} scale(2.5)`}
          />
        ))}
        <circle class="plate" r="212" />
        {setup.options.teams === true && (
          <g class={`partner colour-${partner}`}>
            <circle class="band" r="212" />
            <circle cy="-218" r="42" />
            <path d={EMBLEMS[partner]} transform="translate(0 -218) scale(2.2)" />
          </g>
        )}
        {(seat === undefined || count > 2) && (
          <path
            class="yard-emblem"
            d={EMBLEMS[colour]}
            transform={`scale(${seat === undefined ? 8 : 2.6})`}
          />
        )}
      </g>
      {seat !== undefined &&
        range(count).map((token) => (
          <circle key={token} class="nest" r="62" transform={at(nestPoint(corner, token, count))} />
        ))}
    </g>
  );
}

function Quarter(props: QuarterProps) {
  const { colour, corner } = props;
  const column = range(GEOMETRY.home - GEOMETRY.column).map((step) =>
    columnPoint(corner, GEOMETRY.column + step),
  );
  return (
    <g class={`quarter colour-${colour}`}>
      <Yard {...props} />
      {column.map((point, step) => (
        <g key={step}>
          <Square point={point} kind="painted" />
          <path class="inlay" d={EMBLEMS[colour]} transform={`${at(point)} translate(0 -3) scale(1.8)`} />
        </g>
      ))}
      <path class="start-arrow" d={ARROW} transform={at(ringPoint(corner, 0), corner)} />
      <path class="turn-in" d={CHEVRON} transform={at(ringPoint(corner, GEOMETRY.column - 1), corner)} />
      <g transform={`rotate(${corner * 90})`}>
        <path class="home" d="M0 0 146 146H-146z" />
        <path class="home-facet" d="M0 0V146H-146z" />
      </g>
    </g>
  );
}

export function Art(props: ArtProps) {
  const { setup, viewer } = props;
  const first = cornerOf(setup, 0, viewer);
  const stars = starsOf(setup);
  return (
    <>
      <Frame box={BOX} rim={RIM} />
      {range(GEOMETRY.ring).map((square) => {
        const owner = GEOMETRY.starts.indexOf(square);
        const kind =
          owner >= 0
            ? `painted colour-${owner}`
            : stars.includes(square)
              ? "starred"
              : square % 2
                ? "shaded"
                : "";
        return <Square key={square} point={ringPoint(first, square)} kind={kind} ring={square} />;
      })}
      {stars.map((square) => (
        <path key={square} class="star" d={STAR} transform={at(ringPoint(first, square))} />
      ))}
      {range(CORNERS).map((colour) => (
        <Quarter key={colour} {...props} colour={colour} corner={cornerOf(setup, colour, viewer)} />
      ))}
      <circle class="medal" r="44" />
      <path class="medal-star" d={star(31, 14)} />
    </>
  );
}
