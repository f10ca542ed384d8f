import { useEffect, useState } from "preact/hooks";
import { t as common } from "../app/text";
import type { Entrant, Tournament } from "../protocol";
import { Button, IconButton } from "../ui";
import { FIRST_ROWS } from "./current";
import { EditEntrant } from "./EditEntrant";
import { Face } from "./Face";
import { t } from "./text";
import "./standings.css";
import { entrantName, figure, placeMark } from "./words";

const MORE_ROWS = 50;

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** The first `count` rows, or the first that match a search. Without a search the reader's own is always there. */
export function rowsToShow({ standings, me }: Tournament, count: number, search: string): Entrant[] {
  const sought = folded(search);
  const rows = standings.filter(({ name }) => folded(entrantName(name)).includes(sought)).slice(0, count);
  const own = me?.entrant;
  return own && !sought && !rows.some(({ id }) => id === own.id) ? [...rows, own] : rows;
}

interface StandingsProps {
  tournament: Tournament;
  /** Says how many rows to read: null for all. */
  onWant: (top: number | null) => void;
}

export function Standings({ tournament, onWant }: StandingsProps) {
  const { me, entrants, status, round } = tournament;
  const [more, setMore] = useState(0);
  const [search, setSearch] = useState("");
  const [editing, setEditing] = useState<Entrant | null>(null);
  const editable = !!me?.organiser && status !== "finished";
  const count = more + (editable && status === "waiting" ? MORE_ROWS : FIRST_ROWS);
  useEffect(() => onWant(search ? null : count), [!search, count]);

  const rows = rowsToShow(tournament, count, search);
  const scored = round > 0;
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{t(scored ? "standings" : "entrants")}</h2>
        <span class="chip">{t("entered", { count: entrants })}</span>
      </div>
      {(entrants > FIRST_ROWS || search) && (
        <input
          class="input"
          type="search"
          aria-label={t("find")}
          placeholder={t("find")}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {rows.length === 0 ? (
        <p class="soft" role="status">
          {t(search ? "find.none" : "nobody")}
        </p>
      ) : (
        <table class="entrant-table">
          <thead class={scored ? undefined : "sr-only"}>
            <tr>
              {scored && <th scope="col">{t("column.rank")}</th>}
              <th scope="col" class="entrant">
                {t("name")}
              </th>
              {scored &&
                (["wins", "opposition", "points"] as const).map((column) => (
                  <th key={column} scope="col" class={column}>
                    {t(`column.${column}`)}
                  </th>
                ))}
              {editable && <td />}
            </tr>
          </thead>
          <tbody>
            {rows.map((entrant, place) => (
              <Row
                key={entrant.id}
                {...{ entrant, scored }}
                own={entrant.id === me?.entrant?.id}
                afterGap={!search && place === count && entrant.rank > count + 1}
                onEdit={editable ? () => setEditing(entrant) : undefined}
              />
            ))}
          </tbody>
        </table>
      )}
      {(search ? rows.length === count : entrants > rows.length) && (
        <Button icon="list" onClick={() => setMore(more + MORE_ROWS)}>
          {t("show_more")}
        </Button>
      )}
      {editing && <EditEntrant entrant={editing} onClose={() => setEditing(null)} />}
    </section>
  );
}

interface RowProps {
  entrant: Entrant;
  scored: boolean;
  own: boolean;
  afterGap: boolean;
  onEdit?: () => void;
}

function Row({ entrant, scored, own, afterGap, onEdit }: RowProps) {
  const { id, points, wins, opposition, state } = entrant;
  const name = entrantName(entrant.name);
  return (
    <tr class={afterGap ? "after-gap" : undefined} aria-current={own || undefined}>
      {scored && <td class="place">{placeMark(entrant)}</td>}
      <th scope="row" class="entrant">
        <span>
          <Face id={id} />
          <bdi class="name">{name}</bdi>
          {own && <span class="chip you">{common("you")}</span>}
          {(state === "out" || state === "dropped" || state === "withdrawn") && (
            <span class="chip">{t(`state.${state}`)}</span>
          )}
        </span>
      </th>
      {scored && (
        <>
          <td class="wins">{wins}</td>
          <td class="opposition">{figure(opposition)}</td>
          <td class="points">{figure(points)}</td>
        </>
      )}
      {onEdit && (
        <td class="edit">
          <IconButton icon="edit" label={t("edit", { name })} onClick={onEdit} />
        </td>
      )}
    </tr>
  );
}
