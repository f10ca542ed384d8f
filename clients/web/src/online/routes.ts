import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/play/:game", load: () => import("./FindPlayers") },
  { path: "/queue/:game", load: () => import("./Queue") },
  { path: "/host/:game", load: () => import("./HostRoom") },
  { path: "/join/:code", load: () => import("./JoinRoom") },
  { path: "/match/:match", load: () => import("./Match") },
];
