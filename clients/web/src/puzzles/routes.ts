import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/puzzles", load: () => import("./Daily") },
  { path: "/puzzles/mistakes", load: () => import("./Mistakes") },
];
