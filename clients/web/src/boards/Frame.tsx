import type { Box } from "./view";

/** The lacquered edge that both boards share, `rim` wide, and the ground inside it. */
export function Frame({ box: { x, y, width, height }, rim }: { box: Box; rim: number }) {
  const inset = (by: number) => ({
    x: x + by,
    y: y + by,
    width: width - 2 * by,
    height: height - 2 * by,
    rx: rim * 2.6 - by,
  });
  return (
    <>
      <rect class="frame" {...inset(0)} />
      <rect class="frame-shine" {...inset(rim * 0.2)} stroke-width={rim * 0.16} />
      <rect class="ground" {...inset(rim)} stroke-width={rim * 0.22} />
    </>
  );
}
