import type { Route } from "../app/router";

export const routes: Route[] = [{ path: "/rooms", load: () => import("./YourRooms") }];
