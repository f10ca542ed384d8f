/** The centre line of each snake, bent to keep clear of its neighbours. */

import type { Jump } from "../../protocol";
import { between, clamp, distance, heading, offset, type Point, range } from "../plane";
import { anchor, GOAL, numberPoint, SIDE } from "./grid";

/** The distance between the points of a spine. */
const STEP = 7;
const HALF_WAVE = 115;
const SWAYS = [28, -28, 20, -20];
const BOWS = [0, 28, -28, 60, -60];
const EDGE = 20;
const NUMBERS = range(GOAL).map((index) => numberPoint(index + 1));

function curve(head: Point, tail: Point, sway: number, bow: number): Point[] {
  const length = distance(head, tail);
  const angle = heading(head, tail);
  const halfWaves = Math.max(2, Math.round(length / HALF_WAVE));
  const size = Math.min(1, length / 230);
  const count = Math.ceil(length / 2);
  const fine = range(count + 1).map((index) => {
    const share = index / count;
    const aside = sway * Math.sin(share * halfWaves * Math.PI) + bow * Math.sin(share * Math.PI);
    return offset(between(head, tail, share), angle, 0, aside * size);
  });
  const even = [head];
  for (const point of fine) if (distance(even.at(-1) as Point, point) >= STEP) even.push(point);
  return [...even.slice(0, -1), tail];
}

function crowding(spine: Point[], numbers: Point[], taken: Point[]): number {
  let total = 0;
  for (const point of spine.filter((_, index) => index % 3 === 0)) {
    const outside = { x: clamp(point.x, EDGE, SIDE - EDGE), y: clamp(point.y, EDGE, SIDE - EDGE) };
    total += distance(point, outside) * 50;
    for (const number of numbers) total += Math.max(0, 36 - distance(point, number)) * 1.5;
    for (const other of taken) total += Math.max(0, 58 - distance(point, other));
  }
  return total;
}

function bend(jumps: Jump[]): Map<string, Point[]> {
  const taken = jumps.flatMap(([from, to]) => {
    const ends = [anchor(from), anchor(from), anchor(to), anchor(to)];
    const rungs = from < to ? Math.ceil(distance(anchor(from), anchor(to)) / 30) : 0;
    return [...ends, ...range(rungs).map((rung) => between(anchor(from), anchor(to), rung / rungs))];
  });
  const spines = new Map<string, Point[]>();
  for (const [from, to] of jumps.filter(([from, to]) => from > to)) {
    const [head, tail] = [anchor(from), anchor(to)];
    const near = (point: Point) => distance(head, point) + distance(point, tail) < distance(head, tail) + 160;
    const [numbers, neighbours] = [NUMBERS.filter(near), taken.filter(near)];
    const tried = BOWS.flatMap((bow) =>
      SWAYS.map((sway) => {
        const spine = curve(head, tail, sway, bow);
        return { spine, cost: crowding(spine, numbers, neighbours) + Math.abs(bow) * 2 - Math.abs(sway) * 6 };
      }),
    );
    const { spine } = tried.reduce((best, each) => (each.cost < best.cost ? each : best));
    spines.set(`${from}-${to}`, spine);
    taken.push(...spine.filter((_, index) => index % 3 === 0));
  }
  return spines;
}

const REMEMBERED = 8;
const bent = new Map<string, Map<string, Point[]>>();

/** The line of one of a board's jumps, from its start: a snake's spine, or a ladder's two ends. */
export function jumpLine(jumps: Jump[], from: number, to: number): Point[] {
  const key = jumps.join();
  if (!bent.has(key)) {
    if (bent.size >= REMEMBERED) bent.clear();
    bent.set(key, bend(jumps));
  }
  return bent.get(key)?.get(`${from}-${to}`) ?? [anchor(from), anchor(to)];
}
