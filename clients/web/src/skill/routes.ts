import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/skill", load: () => import("./SkillScreen") },
  { path: "/rankings", load: () => import("./Rankings") },
];
