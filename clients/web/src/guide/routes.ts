import type { Route } from "../app/router";

export const routes: Route[] = [{ path: "/guide/:game", load: () => import("./Guide") }];
