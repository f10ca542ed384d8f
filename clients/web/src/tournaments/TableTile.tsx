/** One table of a round, at a glance. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { token } from "../app/api";
import { usePolled } from "../app/polling";
import { MiniBoard } from "../boards/MiniBoard";
import { SeatBadge } from "../boards/Token";
import type { Tournament, TournamentTable, TournamentTables } from "../protocol";
import { Icon } from "../ui";
import { t } from "./text";
import "./tiles.css";
import { entrantName, figure } from "./words";

interface Wanted {
  round: number;
  start: number;
  count: number;
}

/** Some of a round's tables. It asks the API, so it counts against no match's limit on watchers. */
export function useTables(code: string, { round, start, count }: Wanted, pauseMs: number) {
  const path = `tournaments/${code}/tables?round=${round}&start=${start}&count=${count}`;
  const { data } = usePolled<TournamentTables>(path, pauseMs, token.value);
  // A page stays until the next has come.
  const last = useRef(data);
  if (data || last.current?.round !== round) last.current = data;
  const tables = [...(last.current?.tables ?? [])].sort((a, b) => a.number - b.number);
  return { tables, total: last.current?.total ?? 0 };
}

interface TileProps {
  tournament: Tournament;
  table: TournamentTable;
  /** Drawn in place of the thumbnail. */
  children?: ComponentChildren;
  die?: ComponentChildren;
}

export function TableTile({ tournament, table: { number, over, seats, state }, children, die }: TileProps) {
  const setup = state ?? tournament;
  const order = seats
    .map((player, seat) => ({ ...player, seat }))
    .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  return (
    <div class={over ? "table-tile over" : "table-tile"}>
      {!over && (
        <div class="tile-board">{children ?? <MiniBoard setup={setup} positions={state?.positions} />}</div>
      )}
      <div class="tile-seats">
        {die}
        <p class="tile-number">
          {t("table", { table: number })}
          {over && <Icon name="flag" />}
          {over && <span class="sr-only">{t("card.finished")}</span>}
        </p>
        {order.map(({ seat, name, bot, rank, points }) => (
          <p
            key={seat}
            class={(over ? rank === 1 && points : seat === state?.turn?.seat) ? "tile-seat lit" : "tile-seat"}
          >
            <SeatBadge setup={setup} seat={seat} />
            <bdi class="name">{entrantName(name)}</bdi>
            {bot && <Icon name="bot" />}
            {over && !bot && points !== null && (
              <b>
                <bdi dir="ltr">+{figure(points)}</bdi>
              </b>
            )}
          </p>
        ))}
      </div>
    </div>
  );
}
