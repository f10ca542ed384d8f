import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/tv", load: () => import("./Keypad") },
  { path: "/tv/:code", load: () => import("./Tv") },
];
