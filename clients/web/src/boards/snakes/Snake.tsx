import type { Jump } from "../../protocol";
import { clamp, heading, line, offset, type Point } from "../plane";

const SKINS = 6;
const GIRTH = 17;
const HEAD = "M0-22C15-24 25-14 28-2 34 14 18 24 0 24S-34 14-28-2C-25-14-15-24 0-22";
const MOUTHS = ["M-19 7Q0 15 19 7Q13 20 0 20T-19 7", "M-19 6Q0 20 19 6Q0 22-19 6"];

interface Rib extends Point {
  angle: number;
  radius: number;
}

function ribsOf(spine: Point[]): Rib[] {
  const last = spine.length - 1;
  const taper = Math.min(22, last * 0.62);
  return spine.map((point, index) => ({
    ...point,
    angle: heading(spine[index - 1] ?? point, spine[index + 1] ?? point),
    radius:
      1.5 +
      GIRTH * Math.min(1, 0.7 + index * 0.03) * Math.sin((Math.min(1, (last - index) / taper) * Math.PI) / 2),
  }));
}

/** A point on the skin; `side` runs from -1 to 1 across the body. */
function on(rib: Rib, side: number, ahead = 0): Point {
  return offset(rib, rib.angle, ahead * rib.radius, side * rib.radius);
}

function strip(ribs: Rib[], left: number, right: number): string {
  return `${line([...ribs.map((rib) => on(rib, left)), ...ribs.map((rib) => on(rib, right)).reverse()])}Z`;
}

function dot(centre: Point, radius: number): string {
  const r = radius.toFixed(1);
  return `${line([{ x: centre.x - radius, y: centre.y }])}a${r} ${r} 0 1 0 0-.1Z`;
}

function diamond(rib: Rib, size: number): string {
  return `${line([on(rib, 0, size), on(rib, size * 0.85), on(rib, 0, -size), on(rib, -size * 0.85)])}Z`;
}

/** Diamonds, bands or spots: each gives the bold and the fine marking at one rib. */
const MARKINGS: ((rib: Rib, ribs: Rib[], index: number) => [string, string])[] = [
  (rib) => [diamond(rib, 1), diamond(rib, 0.48)],
  (_, ribs, index) => [
    strip(ribs.slice(index - 1, index + 2), -1, 1),
    strip(ribs.slice(index, index + 2), -1, 1),
  ],
  (rib, ribs, index) => [
    [rib, ...[-0.62, 0.62].map((side) => on(ribs[index + 2] ?? rib, side, 0.2))]
      .map((spot, which) => dot(spot, rib.radius * (which ? 0.22 : 0.6)))
      .join(""),
    dot(rib, rib.radius * 0.28),
  ],
];

interface SnakeProps {
  jump: Jump;
  spine: Point[];
  /** Picks the skin and its marking. */
  kind: number;
  mini?: boolean;
}

export function Snake({ jump, spine, kind, mini }: SnakeProps) {
  const ribs = ribsOf(spine);
  const head = spine[0] as Point;
  const body = strip(ribs, -1, 1);
  const marks = ribs.flatMap((rib, index) =>
    index % 5 === 1 && index > 1 && rib.radius > 4 ? [MARKINGS[kind % 3]?.(rib, ribs, index)] : [],
  );
  // The face looks at the player, and leans the way that the neck does.
  const lean = clamp((head.x - (spine[4] ?? head).x) * 0.9, -18, 18);
  const placed = `translate(${head.x} ${head.y}) rotate(${lean.toFixed(1)})`;
  return (
    <g class={`snake skin-${kind % SKINS}`} data-jump={jump.join("-")}>
      <g class="cast">
        <path d={body} />
        <path d={HEAD} transform={placed} />
      </g>
      <path class="skin" d={body} />
      <path class="marking" d={marks.map((mark) => mark?.[0]).join("")} />
      {!mini && (
        <>
          <path class="marking fine" d={marks.map((mark) => mark?.[1]).join("")} />
          <path class="shade" d={strip(ribs, -1, -0.5)} />
          <path class="gloss" d={strip(ribs, 0.25, 0.62)} />
          <path class="outline" d={body} />
        </>
      )}
      <g transform={placed}>
        <path class="skin head" d={HEAD} />
        <path class="gloss" d="M-27 5Q0-6 27 5 24 22 0 22T-27 5" />
        <path class="mouth" d={MOUTHS[kind % 2]} />
        <path class="tongue" d="M0 16q-3 8 1 15l-6 7m6-7 7 6" />
        {[-1, 1].map((side) => (
          <g key={side} transform={`scale(${side} 1)`}>
            <path class="glint" d="M7 11l6-1.5-2 9z" />
            <ellipse class="eye" cx="12" cy="-14" rx="10.5" ry="12" />
            <ellipse class="pupil" cx="10" cy="-11.5" rx="4.5" ry="6.5" />
            <circle class="glint" cx={10 - 1.5 * side} cy="-13.5" r="1.8" />
            {kind % 3 !== 2 && <path class="skin lid" d="M1.5-15C2-28 18-30 22-19z" />}
            <circle class="pupil" cx="4.5" cy="3.5" r="1.6" />
          </g>
        ))}
      </g>
    </g>
  );
}
