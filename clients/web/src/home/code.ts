/** Finds the code of a room or a tournament in whatever a person typed, pasted or followed. */

export const CODE_LENGTH = 6;
export const TOURNAMENT_CODE_LENGTH = 7;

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
function findCode(given: string, length: number, screen: string): string | null {
  const spelled = `(?:[A-Z0-9][\\s\\p{Pd}]*){${length - 1}}[A-Z0-9]`;
  const inLink = new RegExp(`/${screen}/\\s*(${spelled})(?![A-Z0-9])`, "u");
  const text = unescaped(given)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, latinDigit);
  const bare = (inLink.exec(text.toUpperCase())?.[1] ?? text).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  if (bare.length === length && /^[A-Z0-9]+$/.test(bare)) return bare;
  // Only capitals tell a code from a word of its length, such as "Snakes".
  return text.match(new RegExp(`\\b[A-Z0-9]{${length}}\\b`, "g"))?.pop() ?? null;
}

export const roomCode = (given: string) => findCode(given, CODE_LENGTH, "JOIN");
export const tournamentCode = (given: string) => findCode(given, TOURNAMENT_CODE_LENGTH, "TOURNAMENT");

/** The screen that a code leads to. A link says which kind it is, and otherwise its length does. */
export function pathForCode(given: string): string | null {
  const [room, tournament] = [roomCode(given), tournamentCode(given)];
  if (tournament && !(room && /\/join\//i.test(given))) return `/tournament/${tournament}`;
  return room && `/join/${room}`;
}
