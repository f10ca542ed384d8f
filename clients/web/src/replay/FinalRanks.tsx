import { TimeUp } from "../boards/TimeUp";
import { formatNumber } from "../i18n";
import type { MatchRecord } from "../protocol";
import { Icon } from "../ui";
import { SeatName } from "./SeatName";
import { t } from "./text";

export function FinalRanks({ state, events }: Pick<MatchRecord, "state" | "events">) {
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
      <TimeUp events={events} />
    </section>
  );
}
