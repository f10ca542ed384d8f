import type { Route } from "../app/router";

export const routes: Route[] = [{ path: "/editor", load: () => import("./Editor") }];
