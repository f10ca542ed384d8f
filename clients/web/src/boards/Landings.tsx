import { line, star } from "./plane";
import type { Landing } from "./shapes";

const CLASH = star(72, 50, 10);

/** The way that each movable token would go, and a ring with its number where it would land. */
export function Landings({ landings, pointed }: { landings: Landing[]; pointed?: number }) {
  const singled = landings.some(({ move }) => move.to === pointed);
  return landings.map(({ move, way, x, y, radius }) => (
    <g
      key={move.token}
      class={singled && move.to !== pointed ? "landing faded" : "landing"}
      data-token={move.token}
    >
      {way[0] && (
        <>
          <circle class="origin" cx={way[0].x} cy={way[0].y} r="48" />
          <path class="way-edge" d={line(way)} />
          <path class="way" d={line(way)} />
        </>
      )}
      <g transform={`translate(${x} ${y})`}>
        {move.captures && <path class="clash" d={CLASH} />}
        <circle class="ring" r={radius - 4} />
        <text y="17">{move.token + 1}</text>
      </g>
    </g>
  ));
}
