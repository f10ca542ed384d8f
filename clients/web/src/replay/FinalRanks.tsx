import { places } from "../boards/places";
import { TimeUp } from "../boards/TimeUp";
import { formatNumber } from "../i18n";
import type { MatchRecord } from "../protocol";
import { Icon } from "../ui";
import { SeatName } from "./SeatName";
import { t } from "./text";

export function FinalRanks({ state, events }: Pick<MatchRecord, "state" | "events">) {
  return (
    <section class="card stack">
      <h2>{t("ranks")}</h2>
      <ol class="final-ranks plain-list">
        {places(state).map(({ rank, seat, won }) => (
          <li key={seat}>
            <b>{formatNumber(rank)}</b>
            <SeatName state={state} seat={seat} />
            {won && <Icon name="trophy" />}
            {state.seats[seat]?.left && <span class="chip">{t("ranks.left")}</span>}
          </li>
        ))}
      </ol>
      <TimeUp events={events} />
    </section>
  );
}
