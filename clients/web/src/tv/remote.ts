/** A remote has four arrows and Enter, and a TV's browser may not move the focus for them. */

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How far `to` lies from `from` in a direction. Whatever is out of line counts as much further. */
function reach(from: DOMRect, to: DOMRect, [x, y]: [number, number]): number {
  const across = Math.max(to.left - from.right, from.left - to.right, 0);
  const down = Math.max(to.top - from.bottom, from.top - to.bottom, 0);
  const ahead = x ? x * (to.left - from.left) > 0 && across > 0 : y * (to.top - from.top) > 0 && down > 0;
  if (!ahead) return Infinity;
  return x ? across + 10 * down : down + 10 * across;
}

/** Arrows move the focus among the buttons and links in `area`. It starts on the first. */
export function useArrows(area: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const targets = () => [...(area.current?.querySelectorAll<HTMLElement>("button, a") ?? [])];
    function press(event: KeyboardEvent): void {
      const direction = ARROWS[event.key];
      if (!direction || event.altKey || event.metaKey) return;
      event.preventDefault();
      const from = targets().find((target) => target === document.activeElement);
      const far = (to: HTMLElement) =>
        from ? reach(from.getBoundingClientRect(), to.getBoundingClientRect(), direction) : 0;
      const [next] = targets()
        .filter((target) => far(target) < Infinity)
        .sort((a, b) => far(a) - far(b));
      next?.focus();
    }
    targets()[0]?.focus();
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
