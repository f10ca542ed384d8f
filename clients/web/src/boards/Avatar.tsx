/** A face for each player, chosen by their id, so that it is the same at every table. */

import type { Seat } from "../protocol";

const FURS = ["#f6b26b", "#f9e2b8", "#c98d5a", "#f7c5cc", "#b9c4d0", "#ffd966", "#a8d8b9", "#cdb4f0"];
/** Each is the left half of a pair, and is mirrored for the right. */
const EARS = [
  "M-30-4-31-40-6-22z",
  "M-35-21a12 12 0 1 1 0 .1z",
  "M-20-16C-36-56-2-56-6-18z",
  "M-18-21C-46-28-48 12-36 16-28 14-26-6-18-21z",
  "M-17-19Q-34-26-29-43-22-31-7-23zM-28-4Q-48-14-44 0-38 8-28 6z",
  "M-44 2a13 15 0 1 1 0 .1z",
];
const EYES = ["M-13 1v3", "M-18 4q5-8 10 0", "M-13 1v3M-19-7l9-2", "M-13 1v3M-22 2a9 9 0 1 1 0 .1M-4 1h4"];
const MOUTHS = [
  "M-9 20q9 8 18 0",
  "M-10 19q5 6 10 0 5 6 10 0",
  "M-8 20h16q-1 9-8 9t-8-9z",
  "M-6 22q8 4 14-3",
];
const MARKS = [
  "",
  "M-13-9a11 12 0 1 0 .1 0z",
  "M-9-22h18L0-6z",
  "M-31 10Q-14 4 0 12 14 4 31 10 28 35 0 35T-31 10z",
];

/** FNV-1a, stirred so that ids which differ in one character share no features. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return Math.imul(value ^ (value >>> 15), 0x2c1b3c6d) >>> 8;
}

function Pair({ d, ...paint }: { d?: string; "stroke-width"?: number; fill?: string }) {
  return [1, -1].map((side) => <path key={side} d={d} transform={`scale(${side} 1)`} {...paint} />);
}

export function Avatar({ player }: { player: Pick<Seat, "id" | "bot"> }) {
  let rest = hash(player.id);
  function choose(features: string[]): string | undefined {
    const chosen = features[rest % features.length];
    rest = Math.floor(rest / features.length);
    return chosen;
  }
  const [fur, ears, eyes, mouth, mark] = [FURS, EARS, EYES, MOUTHS, MARKS].map(choose);
  return (
    <svg class="avatar" viewBox="-50 -52 100 100" aria-hidden="true">
      <g stroke="#2c1a10" stroke-width="3" stroke-linecap="round" stroke-linejoin="round" fill={fur}>
        {player.bot ? (
          <>
            <path d="M0-22v-10m-6-6a6 6 0 1 1 0 .1M-39-2h78v18h-78z" />
            <rect x="-32" y="-22" width="64" height="57" rx="14" fill="#dfe7ee" />
            <rect x="-25" y="-11" width="50" height="24" rx="11" />
          </>
        ) : (
          <>
            <Pair d={ears} />
            <ellipse cy="6" rx="33" ry="30" />
            <path d={mark} fill="#fff9" stroke="none" />
            <path d="M-4 11h8l-4 4z" fill="#2c1a10" />
          </>
        )}
        <Pair d={eyes} fill="none" stroke-width={4.5} />
        <path d={mouth} fill="none" />
      </g>
    </svg>
  );
}
