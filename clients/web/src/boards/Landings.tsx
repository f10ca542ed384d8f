import type { Move } from "../protocol";
import type { Placed } from "./placement";
import { line, type Point, range, star } from "./plane";

interface Choice {
  move: Move;
  piece: Placed;
  /** Where a place lies for this token. */
  spot: (place: number) => Point;
}

const CLASH = star(72, 50, 10);

/** The way that each movable token would go, and a ring with its number where it would land. */
export function Landings({ choices, pointed }: { choices: Choice[]; pointed: number | null }) {
  const singled = choices.some(({ move }) => move.token === pointed);
  return choices.map(({ move, piece, spot }) => {
    const { x, y } = spot(move.to);
    const from = spot(piece.place);
    const way = range(Math.max(0, move.to - piece.place) + 1).map((step) => spot(piece.place + step));
    const sharing = choices.filter((other) => other.move.to === move.to);
    const faded = singled && !sharing.some((other) => other.move.token === pointed);
    return (
      <g key={move.token} class={faded ? "landing faded" : "landing"} data-token={move.token}>
        {piece.place >= 0 && (
          <rect class="origin" x={from.x - 47} y={from.y - 47} width="94" height="94" rx="15" />
        )}
        {piece.place >= 0 && <path class="way-edge" d={line(way)} />}
        {piece.place >= 0 && <path class="way" d={line(way)} />}
        <g transform={`translate(${x} ${y})`}>
          {move.captures && <path class="clash" d={CLASH} />}
          <circle r="38" />
          {sharing.length === 1 ? <text y="17">{move.token + 1}</text> : <circle class="spot" r="13" />}
        </g>
      </g>
    );
  });
}
