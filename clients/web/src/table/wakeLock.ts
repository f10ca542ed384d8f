import { useEffect } from "preact/hooks";

/** Keeps the screen lit, so that a phone does not lock while the others play. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser lets go when the tab is hidden. It offers no lock on plain http, and may refuse one to save power.
    function hold(): void {
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    }
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
