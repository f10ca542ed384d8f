import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/slow", load: () => import("./AllMatches") },
  { path: "/slow/:game", load: () => import("./NewSlowMatch") },
];
