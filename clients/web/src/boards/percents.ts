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
