import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { address, pathOf, replaceQuery } from "../app/router";
import { redrawn } from "../editor/board";
import type { GameName, Setup } from "../protocol";
import { formQuery, lastSetup, plainSetup, withQuery } from "./choices";

/**
 * A set-up form's state, which is its URL. A query that has `players` says everything; any other is completed
 * from the setup last kept for this purpose. Gives the setup, its setter, and the function that keeps it.
 * `ownFields` are the form's other fields in the query, which are left as they are.
 */
export function useSetup(
  purpose: string,
  game: GameName,
  houseRules: boolean,
  query: URLSearchParams,
  ownFields: string[] = [],
) {
  const [path] = useState(() => pathOf(address.peek()));
  const last = lastSetup(purpose, game, houseRules);
  const setup = useMemo(
    () => withQuery(query.has("players") ? plainSetup(game) : last.read(), query, houseRules),
    [String(query)],
  );
  const own = String(new URLSearchParams([...query].filter(([field]) => ownFields.includes(field))));
  const change = (next: Setup) => replaceQuery(path, formQuery(next) + (own && `&${own}`));

  useLayoutEffect(() => {
    const drawn = redrawn.peek();
    redrawn.value = null;
    change(drawn?.form === address.peek() ? withQuery(setup, drawn.board, houseRules) : setup);
  }, [setup]);

  return [setup, change, () => last.keep(setup)] as const;
}
