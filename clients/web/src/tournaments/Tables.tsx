import { useState } from "preact/hooks";
import { range } from "../boards/plane";
import { t as online } from "../online/text";
import { t as proof } from "../proof/text";
import type { Tournament } from "../protocol";
import { Choice, IconButton } from "../ui";
import { TableTile, useTables } from "./TableTile";
import { t } from "./text";

const PAGE = 4;
const LIVE_POLL_MS = 3000;
const SETTLED_POLL_MS = 600_000;

/** A round's tables, to watch or replay. A finished tournament offers every round. */
export function Tables({ tournament }: { tournament: Tournament }) {
  const [chosen, setChosen] = useState<number | null>(null);
  const round = chosen ?? tournament.round;
  return (
    <section class="card stack">
      <h2>{t(tournament.tables_playing ? "watch" : "tables")}</h2>
      {tournament.status === "finished" && tournament.round > 1 && (
        <Choice
          label={t("column.round")}
          values={range(tournament.round).map((before) => before + 1)}
          name={String}
          value={round}
          onChange={setChosen}
        />
      )}
      <Round key={round} tournament={tournament} round={round} />
    </section>
  );
}

function Round({ tournament, round }: { tournament: Tournament; round: number }) {
  const [start, setStart] = useState(0);
  const pause = tournament.tables_playing ? LIVE_POLL_MS : SETTLED_POLL_MS;
  const { tables, total } = useTables(tournament.code, { round, start, count: PAGE }, pause);
  return (
    <>
      <ul class="table-list plain-list">
        {tables.map((table) => (
          <li key={table.number}>
            <a href={`#/${table.over ? "replay" : "match"}/${table.match}`}>
              <span class="sr-only">{table.over ? proof("replay") : online("watch")}</span>
              <TableTile tournament={tournament} table={table} />
            </a>
          </li>
        ))}
      </ul>
      {total > PAGE && (
        <div class="row centred">
          <IconButton
            icon="back"
            label={t("earlier")}
            disabled={!start}
            onClick={() => setStart(start - PAGE)}
          />
          <span class="soft small">
            {t("page", { page: start / PAGE + 1, pages: Math.ceil(total / PAGE) })}
          </span>
          <IconButton
            icon="next"
            label={t("later")}
            disabled={start + PAGE >= total}
            onClick={() => setStart(start + PAGE)}
          />
        </div>
      )}
    </>
  );
}
