import { isGameName } from "./games";
import type { Route, ScreenProps } from "./router";

const ROUTES = Object.values(
  import.meta.glob<Route[]>("../*/routes.ts", { eager: true, import: "routes" }),
).flat();

export function findRoute(address: string): { route: Route; props: ScreenProps } | null {
  const [path = "", search] = address.split("?");
  for (const route of ROUTES) {
    const found = new RegExp(`^${route.path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
    const params = { ...found?.groups };
    if (found && (params.game === undefined || isGameName(params.game))) {
      return { route, props: { params, query: new URLSearchParams(search) } };
    }
  }
  return null;
}
