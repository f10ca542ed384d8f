import { formatNumber } from "../i18n";
import type { State } from "../protocol";
import { Icon } from "../ui";
import { SeatName } from "./SeatName";
import { t } from "./text";

export function FinalRanks({ state }: { state: State }) {
  const rows = (state.ranks ?? []).map((rank, seat) => ({ rank, seat })).sort((a, b) => a.rank - b.rank);
  return (
    <section class="card stack">
      <h2>{t("ranks")}</h2>
      <ol class="final-ranks plain-list">
        {rows.map(({ rank, seat }) => (
          <li key={seat}>
            <b>{formatNumber(rank)}</b>
            <SeatName state={state} seat={seat} />
            {rank === 1 && <Icon name="trophy" />}
            {state.seats[seat]?.left && <span class="chip">{t("ranks.left")}</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}
