import type { Route } from "../app/router";
import Home from "./Home";

export const routes: Route[] = [
  { path: "/", load: async () => ({ default: Home }) },
  { path: "/live", load: () => import("./Live") },
];
