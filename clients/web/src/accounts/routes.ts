import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/profile", load: () => import("./Profile") },
  { path: "/history", load: () => import("./History") },
  { path: "/shop", load: () => import("./Shop") },
  { path: "/recover", load: () => import("./Recover") },
  { path: "/confirm-email", load: () => import("./ConfirmEmail") },
];
