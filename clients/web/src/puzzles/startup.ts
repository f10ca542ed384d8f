/** Only someone who has done the puzzles can have a streak to keep. */
export function start(): void {
  try {
    if (localStorage.getItem("dicehall.puzzles.daily")) import("./Reminder").catch(console.warn);
  } catch {
    // Without storage there is no streak.
  }
}
