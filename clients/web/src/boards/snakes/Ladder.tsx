import type { Jump } from "../../protocol";
import { distance, heading, range } from "../plane";
import { anchor } from "./grid";

const HALF_WIDTH = 17;
const OVERHANG = 10;
const RUNG_GAP = 33;

export function Ladder({ jump }: { jump: Jump }) {
  const [foot, top] = [anchor(jump[0]), anchor(jump[1])];
  const length = distance(foot, top);
  const count = Math.round(length / RUNG_GAP);
  const steps = range(count).map((rung) => Math.round(((rung + 0.5) * length) / count));
  const sides = [-HALF_WIDTH, HALF_WIDTH];
  const rungs = steps.map((at) => `M${at} ${-HALF_WIDTH}V${HALF_WIDTH}`).join("");
  const rails = sides.map((side) => `M${-OVERHANG} ${side}H${Math.round(length) + OVERHANG}`).join("");
  const nails = steps.flatMap((at) => sides.map((side) => `M${at} ${side}h.1`)).join("");
  const placed = `translate(${foot.x} ${foot.y}) rotate(${((heading(foot, top) * 180) / Math.PI).toFixed(2)})`;
  return (
    <g class="ladder" data-jump={jump.join("-")}>
      <g class="cast">
        <path d={rails + rungs} transform={placed} />
      </g>
      <g transform={placed}>
        <path class="edge rungs" d={rungs} />
        <path class="timber rungs" d={rungs} />
        <path class="edge rails" d={rails} />
        <path class="timber" d={rails} />
        <path class="grain" d={rails} />
        <path class="nails" d={nails} />
      </g>
    </g>
  );
}
