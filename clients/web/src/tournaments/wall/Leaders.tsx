import type { Entrant } from "../../protocol";
import { Face } from "../Face";
import { t } from "../text";
import { entrantName, figure, placeMark } from "../words";
import { usePageStart } from "./paging";

interface LeadersProps {
  entrants: Entrant[];
  rows: number;
  /** The most that there is room for. */
  columns?: number;
}

export function Leaders({ entrants, rows, columns = 1 }: LeadersProps) {
  const start = usePageStart(entrants.length, rows * columns);
  const used = Math.min(columns, Math.ceil(entrants.length / rows));
  if (!used) return null;
  return (
    <ol
      class="leaders plain-list"
      aria-label={t("standings")}
      style={{ "--columns": used, "--rows": Math.min(rows, Math.ceil(entrants.length / used)) }}
    >
      {entrants.slice(start, start + rows * columns).map(({ id, name, rank, points, state, played }) => (
        <li key={id} class={state === "in" ? undefined : "gone"} data-rank={played ? rank : undefined}>
          <span class="place">{placeMark({ rank, played })}</span>
          <Face id={id} />
          <bdi class="name">{entrantName(name)}</bdi>
          {state === "out" && <small>{t("state.out")}</small>}
          <b>{figure(points)}</b>
        </li>
      ))}
    </ol>
  );
}
