import { api, token } from "../app/api";
import type { TournamentSummary } from "../protocol";

const showAtHome = () => import("./HomeCards").catch(console.warn);

/** A newcomer loads nothing more unless a public tournament is coming. */
export function start(): void {
  token.subscribe(
    (known) =>
      known &&
      showAtHome()
        .then(() => import("./own"))
        .catch(console.warn),
  );
  if (token.peek()) return;
  api<{ tournaments: TournamentSummary[] }>("tournaments").then(
    ({ tournaments }) => tournaments.length && showAtHome(),
    () => {},
  );
}
