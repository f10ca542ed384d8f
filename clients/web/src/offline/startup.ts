import type { Route } from "../app/router";
import { fillSlot } from "../app/slots";
import { InstallButton } from "./InstallButton";
import { ResumeCard } from "./ResumeCard";
import { copy, keepCopy } from "./release";

const ROUTES = import.meta.glob<Route[]>("../*/routes.ts", { eager: true, import: "routes" });
/** Lets the first screen and the socket have the network to themselves. */
const HEAD_START_MS = 2000;

/**
 * Brings every screen and the engine into memory, for a tab that cannot count on the cache:
 * plain http has none, and a new release will clear this one's out.
 */
function loadEverything(): void {
  const screens = Object.values(ROUTES).flatMap((routes) => routes.map((route) => route.load()));
  Promise.allSettled([...screens, import("../accounts/Report")])
    .then(() => import("./engine"))
    .then(({ warmUp }) => warmUp())
    .catch(console.warn);
}

/** Here, since a start-up file of their own would cost every newcomer a request. */
function remindOfPuzzles(): void {
  try {
    if (localStorage.getItem("dicehall.puzzles.daily")) import("../puzzles/Reminder").catch(console.warn);
  } catch {
    // Without storage there is no streak to keep.
  }
}

export function start(): void {
  remindOfPuzzles();
  fillSlot("resume", ResumeCard);
  fillSlot("links", InstallButton);
  // After a kill the backup may hold a match that the resume card lacks. A newcomer has none to load.
  window.indexedDB
    ?.databases?.()
    .then((found) => (found.length ? import("./backup") : undefined))
    .catch(console.warn);
  if (import.meta.env.DEV) return;
  keepCopy(loadEverything).catch(() => {
    copy.value = "none";
    setTimeout(loadEverything, HEAD_START_MS);
  });
}
