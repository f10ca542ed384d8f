import type { Tournament } from "../../protocol";
import { Face } from "../Face";
import { t } from "../text";
import { entrantName } from "../words";

/** How many names fit in one column, in two and in three. */
const CAPACITIES = [7, 18, 36];

/** The newest come first, so that everyone sees their own name arrive. */
export function Arrivals({ tournament: { standings, entrants } }: { tournament: Tournament }) {
  const shown = standings.slice(-Math.max(...CAPACITIES)).reverse();
  return (
    <section class="arrivals">
      <h2>{entrants ? t("entered", { count: entrants }) : t("nobody")}</h2>
      <ul class="plain-list" data-columns={CAPACITIES.findIndex((most) => shown.length <= most) + 1}>
        {shown.map(({ id, name }) => (
          <li key={id}>
            <Face id={id} />
            <bdi class="name">{entrantName(name)}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}
