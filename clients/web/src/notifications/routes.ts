import type { Route } from "../app/router";

export const routes: Route[] = [{ path: "/notifications", load: () => import("./Notifications") }];
