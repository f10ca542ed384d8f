import type { Route } from "../app/router";

export const routes: Route[] = [{ path: "/replay/:match", load: () => import("./ReplayScreen") }];
