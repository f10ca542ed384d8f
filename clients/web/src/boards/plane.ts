/** Points, and the SVG paths through them. */

export interface Point {
  x: number;
  y: number;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
}

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** The direction from `a` to `b`, in radians. */
export function heading(a: Point, b: Point): number {
  return Math.atan2(b.y - a.y, b.x - a.x);
}

/** The point `ahead` along `angle` from `origin`, and `aside` to the right of that. */
export function offset(origin: Point, angle: number, ahead: number, aside: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: origin.x + ahead * cos - aside * sin, y: origin.y + ahead * sin + aside * cos };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function line(points: Point[]): string {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

export function star(outer: number, inner: number, tips = 5): string {
  const corners = Array.from({ length: tips * 2 }, (_, index) =>
    offset({ x: 0, y: 0 }, (index / tips - 0.5) * Math.PI, index % 2 ? inner : outer, 0),
  );
  return `${line(corners)}Z`;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
