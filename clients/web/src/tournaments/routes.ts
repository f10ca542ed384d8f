import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/tournaments", load: () => import("./AllTournaments") },
  { path: "/tournaments/:game", load: () => import("./NewTournament") },
  { path: "/tournament/:code", load: () => import("./TournamentScreen") },
  { path: "/tournament/:code/wall", load: () => import("./wall/Wall") },
];
