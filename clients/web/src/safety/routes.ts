import type { Route } from "../app/router";

export const routes: Route[] = [{ path: "/suspended", load: () => import("./Suspended") }];
