/** How a set of rolls compares with what chance predicts. */

export const FACES = [1, 2, 3, 4, 5, 6];
/** Pearson's test wants five expected rolls of each face. */
const FEWEST_ROLLS = 30;
const SLICES = 400;

/** The range that holds one face's count about 19 times in 20. */
export function usualRange(rolls: number): [low: number, high: number] {
  const margin = 1.96 * Math.sqrt((rolls * 5) / 36);
  return [Math.max(0, rolls / 6 - margin), rolls / 6 + margin];
}

/** How often fair dice fall at least this unevenly, or null if the rolls are too few to say. */
export function asUneven(counts: number[]): number | null {
  const expected = counts.reduce((sum, count) => sum + count, 0) / 6;
  if (expected * 6 < FEWEST_ROLLS) return null;
  const statistic = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  // The area under the chi-squared density with five degrees of freedom, up to the statistic.
  const width = statistic / SLICES;
  let area = 0;
  for (let slice = 0.5; slice < SLICES; slice++) {
    const x = slice * width;
    area += (width * x ** 1.5 * Math.exp(-x / 2)) / (3 * Math.sqrt(2 * Math.PI));
  }
  return Math.max(0, 1 - area);
}
