import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/add-device", load: () => import("./FirstDevice") },
  { path: "/sign-in", load: () => import("./SecondDevice") },
];
