import type { Jump } from "../../protocol";
import { heading, line, offset, type Point } from "../plane";

const SKINS = 6;
const GIRTH = 17;
const HEAD = "M-20-12C-14-27 8-28 20-18 29-14 35-8 35 0S29 14 20 18C8 28-14 27-20 12Q-25 0-20-12";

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
  const neck = ribs[1] as Rib;
  const head = spine[0] as Point;
  const body = strip(ribs, -1, 1);
  const marks = ribs.flatMap((rib, index) =>
    index % 5 === 1 && index > 1 && rib.radius > 4 ? [MARKINGS[kind % 3]?.(rib, ribs, index)] : [],
  );
  const placed = `translate(${head.x} ${head.y}) rotate(${((neck.angle * 180) / Math.PI + 180).toFixed(1)})`;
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
        <path class="tongue" d="M32 0h13l8-6m-8 6 8 6" />
        <path class="skin head" d={HEAD} />
        <path class="marking" d="M-20 0-11-7 0 0-11 7z" />
        {[-1, 1].map((side) => (
          <g key={side} transform={`scale(1 ${side})`}>
            <circle class="eye" cx="6" cy="13" r="10.5" />
            <ellipse class="pupil" cx="8.5" cy="12" rx="6" ry="4.5" />
            <circle class="glint" cx="10" cy="10.5" r="2" />
            <path class="skin lid" d="M3 2.700a10.5 10.5 0 0 0-2.5 19.300z" />
            <circle class="pupil" cx="27" cy="5" r="1.8" />
          </g>
        ))}
      </g>
    </g>
  );
}
