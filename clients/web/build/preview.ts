/** The picture that chat apps show beside a link: the hall's mark among six players' counters. */

import { readFileSync } from "node:fs";

export const PREVIEW = { file: "preview.png", width: 1200 };

const COUNTERS = [
  [150, 420, "#d8402f"],
  [250, 170, "#2f9e57"],
  [340, 480, "#8a56c9"],
  [860, 480, "#f08a24"],
  [950, 170, "#f2c230"],
  [1050, 420, "#2f74d0"],
] as const;

export function previewDrawing(): string {
  const mark = readFileSync(new URL("../src/app/mark.svg", import.meta.url), "utf8");
  const counters = COUNTERS.map(
    ([x, y, colour]) => `<g transform="translate(${x} ${y})">
      <circle cy="12" r="62" fill="#0006"/><circle r="62" fill="#fffaf0"/><circle r="53" fill="${colour}"/>
      <circle r="28" fill="none" stroke="#fff9" stroke-width="7"/></g>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 630">
    <radialGradient id="lamp" r="0.7"><stop stop-color="#227560"/><stop offset="1" stop-color="#0e3a32"/></radialGradient>
    <rect width="1200" height="630" fill="url(#lamp)"/>
    ${counters.join("")}
    ${mark.replace("<svg ", '<svg x="385" y="100" width="430" height="430" ')}
  </svg>`;
}
