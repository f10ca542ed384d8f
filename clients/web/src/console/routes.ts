import type { Route } from "../app/router";

const load = () => import("./Door");

export const routes: Route[] = [
  { path: "/console", load },
  { path: "/console/:section", load },
];
