/** A journey as keyframes. Tokens move by transform alone, so the board under them is never repainted. */

import type { Setup } from "../protocol";
import type { Journey } from "./animations";
import { between, distance, type Point, range } from "./plane";
import type { Spot } from "./view";
import { VIEWS } from "./views";

/** The transform that puts a token-sized box at a point of the board. */
export function pose(setup: Setup, { x, y }: Point, scale = 1, tilt = 0): string {
  const { tokenSize } = VIEWS[setup.game];
  const box = VIEWS[setup.game].box(setup);
  const percent = (length: number) => `${((length / tokenSize) * 100 - 50).toFixed(2)}%`;
  return `translate(${percent(x - box.x)}, ${percent(y - box.y)}) scale(${scale}) rotate(${tilt}deg)`;
}

const ARC_FRAMES = 6;

function arc(setup: Setup, from: Spot, to: Spot, height: number, spin: number, frames: number): string[] {
  return range(frames).map((frame) => {
    const share = (frame + 1) / frames;
    const lift = 4 * share * (1 - share);
    const { x, y } = between(from, to, share);
    const scale = (from.scale ?? 1) * (1 - share) + (to.scale ?? 1) * share;
    return pose(setup, { x, y: y - lift * height }, scale * (1 + lift * 0.2), spin * share);
  });
}

function climb(setup: Setup, foot: Point, top: Point): string[] {
  const rungs = Math.max(4, Math.round(distance(foot, top) / 45));
  return range(rungs).map((rung) =>
    pose(setup, between(foot, top, (rung + 1) / rungs), 1.12, rung % 2 ? 9 : -9),
  );
}

function slide(setup: Setup, spine: Point[]): string[] {
  return spine.map((point, index) => {
    const lean = (spine[index + 1] ?? point).x - point.x;
    return pose(setup, point, 1 - 0.22 * Math.sin((index / spine.length) * Math.PI), lean * -4);
  });
}

const EASINGS = { hop: "linear", climb: "ease-in-out", slide: "cubic-bezier(.55,0,.5,1)", knock: "ease-out" };

export function animateJourney(
  element: Element,
  setup: Setup,
  viewer: number | null,
  { kind, seat, token, places }: Journey,
  ms: number,
): Animation {
  const view = VIEWS[setup.game];
  const spots = places.map((place) => view.spot(setup, viewer, seat, token, place));
  const [first, last] = [spots[0] as Spot, spots.at(-1) as Spot];
  const poses = {
    hop: () => spots.slice(1).flatMap((to, index) => arc(setup, spots[index] as Spot, to, 42, 0, ARC_FRAMES)),
    climb: () => climb(setup, first, last),
    slide: () => slide(setup, view.route?.(setup, places[0] as number, places[1] as number) ?? spots),
    knock: () => arc(setup, first, last, 190, 720, 4 * ARC_FRAMES),
  }[kind]();
  const frames = [pose(setup, first, first.scale), ...poses].map((transform) => ({ transform }));
  return element.animate(frames, { duration: ms, easing: EASINGS[kind] });
}
