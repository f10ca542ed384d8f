/** Finds the room code in whatever a person typed, pasted or followed. */

export const CODE_LENGTH = 6;

const SPELLED = `(?:[A-Z0-9][\\s\\p{Pd}]*){${CODE_LENGTH - 1}}[A-Z0-9]`;
const IN_LINK = new RegExp(`/JOIN/\\s*(${SPELLED})(?![A-Z0-9])`, "u");
const IN_SENTENCE = new RegExp(`\\b[A-Z0-9]{${CODE_LENGTH}}\\b`, "g");
const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits together, from zero to nine. */
function latinDigit(digit: string): string {
  const point = digit.codePointAt(0) as number;
  let below = 0;
  while (DIGIT.test(String.fromCodePoint(point - below - 1))) below++;
  return String(below % 10);
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Takes a code alone, in an invite link, or in the sentence that goes with one. Null if there is none. */
export function roomCode(given: string): string | null {
  const text = unescaped(given)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, latinDigit);
  const bare = (IN_LINK.exec(text.toUpperCase())?.[1] ?? text).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  if (bare.length === CODE_LENGTH && /^[A-Z0-9]+$/.test(bare)) return bare;
  // Only capitals tell a code from a word of its length, such as "Snakes".
  return text.match(IN_SENTENCE)?.pop() ?? null;
}
