const SIGNS_OF_USE = ["wheel", "pointerdown", "keydown"];

/**
 * Scrolls to `top`, and again as the screen's content arrives, until it gets there or the player takes over.
 * Returns the function that gives up.
 */
export function restoreScroll(top: number): () => void {
  const growth = new ResizeObserver(scroll);

  function scroll(): void {
    scrollTo(0, top);
    if (scrollY >= top - 1) stop();
  }

  function stop(): void {
    growth.disconnect();
    for (const sign of SIGNS_OF_USE) removeEventListener(sign, stop);
  }

  growth.observe(document.body);
  for (const sign of SIGNS_OF_USE) addEventListener(sign, stop);
  scroll();
  return stop;
}
