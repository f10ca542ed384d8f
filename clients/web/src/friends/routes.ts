import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/friends", load: () => import("./Friends") },
  { path: "/friends/rules/:game", load: () => import("./Rules") },
  { path: "/friends/:by/:key", load: () => import("./AddFriend") },
  { path: "/challenge/:id", load: () => import("./ChallengeScreen") },
];
