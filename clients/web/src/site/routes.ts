import type { Route } from "../app/router";

export const routes: Route[] = [
  { path: "/site/:name", load: () => import("./SitePage") },
  { path: "/invitation(/:code)?", load: () => import("./Invitation") },
];
