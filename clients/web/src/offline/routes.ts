import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/offline", load: () => import("./LocalMatch") },
  { path: "/offline/:game", load: () => import("./NewMatch") },
];
