import type { Tournament } from "../../protocol";
import { NamedBoard } from "../../tv/NamedBoard";
import { TableTile, useTables } from "../TableTile";
import { t } from "../text";
import { LastTable } from "./LastTable";
import { usePageStart } from "./paging";

const PAGE = 6;
/** With this few, a board is large enough for its numbers and names. */
const IN_FULL = 2;
const POLL_MS = 1000;

/** The tables still in play, a page at a time. The fewer they are, the larger. */
export function Boards({ tournament }: { tournament: Tournament }) {
  const { code, round, tables_playing } = tournament;
  const count = Math.min(Math.max(tables_playing, 1), PAGE);
  // The last page overlaps the one before it, so that it is full.
  const start = Math.min(usePageStart(tables_playing, PAGE), Math.max(tables_playing - PAGE, 0));
  const { tables } = useTables(code, { round, start, count }, POLL_MS);
  return (
    <ul class="wall-boards plain-list" aria-label={t("tables")} data-count={tables.length}>
      {tables.map((table) => (
        <li key={table.match}>
          {tables.length === 1 ? (
            <LastTable tournament={tournament} table={table} />
          ) : (
            <TableTile tournament={tournament} table={table}>
              {tables.length <= IN_FULL && table.state ? <NamedBoard table={table.state} /> : null}
            </TableTile>
          )}
        </li>
      ))}
    </ul>
  );
}
