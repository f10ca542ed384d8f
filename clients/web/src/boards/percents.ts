import type { Setup } from "../protocol";
import { teamSeats } from "./views";

/** Shares as whole percentages that add up to 100: the points that rounding down loses go to the largest remainders. */
export function wholePercents(shares: number[]): number[] {
  const total = shares.reduce((sum, share) => sum + share, 0);
  if (!total) return shares.map(() => 0);
  const exact = shares.map((share) => (100 * share) / total);
  const spare = exact.reduce((left, percent) => left - Math.floor(percent), 100);
  const raised = exact
    .map((percent, index) => ({ index, remainder: percent % 1 }))
    .sort((a, b) => b.remainder - a.remainder)
    .slice(0, spare);
  return exact.map((percent, at) => Math.floor(percent) + Number(raised.some(({ index }) => index === at)));
}

/** Each seat's chance to win. Partners share one chance, so it is the teams' that add up to 100. */
export function seatPercents(setup: Setup, chances: number[]): number[] {
  const captains = chances.map((_, seat) => teamSeats(setup, seat)[0] ?? seat);
  const percents = wholePercents(chances.map((chance, seat) => (captains[seat] === seat ? chance : 0)));
  return captains.map((captain) => percents[captain] ?? 0);
}
