/** The most bytes that split evenly among six faces. Those above are drawn again. */
const FAIR_BYTES = 252;

export function rollDie(): number {
  for (;;) {
    const [byte = FAIR_BYTES] = crypto.getRandomValues(new Uint8Array(1));
    if (byte < FAIR_BYTES) return 1 + (byte % 6);
  }
}
