import type { Route } from "../app/router";

export const routes: Route[] = [{ path: "/settings", load: () => import("./Settings") }];
