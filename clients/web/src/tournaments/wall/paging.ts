import { useEffect, useState } from "preact/hooks";

const PAGE_MS = 8000;

/** Nobody is at a wall to turn its pages. Gives the index of the first item to show. */
export function usePageStart(items: number, perPage: number): number {
  const [turns, setTurns] = useState(0);
  const pages = Math.max(1, Math.ceil(items / perPage));
  useEffect(() => {
    if (pages === 1) return;
    const timer = setInterval(() => setTurns((before) => before + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [pages === 1]);
  return (turns % pages) * perPage;
}
