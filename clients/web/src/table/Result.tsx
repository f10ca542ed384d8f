import { t as common } from "../app/text";
import { SeatBadge, seatClass, standing } from "../boards";
import { formatList } from "../i18n";
import type { State } from "../protocol";
import { Button, Dialog, Failure, Icon } from "../ui";
import type { TableProps } from "./props";
import { t } from "./text";
import { outcome, seatNames } from "./words";

export function Result(props: TableProps & { state: State; onClose: () => void }) {
  const { feed, mine, score, stalled, trouble, state, afterMatch, onLeave, onClose } = props;
  const names = seatNames(state);
  const order = (state.ranks ?? []).map((rank, seat) => ({ rank, seat })).sort((a, b) => a.rank - b.rank);
  const asked = mine.some((seat) => state.rematch.includes(seat));
  const askers = state.rematch.map((seat) => names[seat] ?? "");
  const open = state.next_match === null;
  return (
    <Dialog title={outcome(state, mine)} onClose={onClose}>
      <ol class="ranks plain-list">
        {order.map(({ rank, seat }) => (
          <li key={seat} class={seatClass(state, seat)} data-rank={rank}>
            <b class="rank">{rank}</b>
            <SeatBadge setup={state} seat={seat} look={state.seats[seat]?.look} />
            <div class="seat-words">
              <bdi class="name">{names[seat]}</bdi>
              <span class="small">{standing(state, state.positions[seat] ?? 0)}</span>
            </div>
            {score ? (
              <span class="chip" title={t("rounds_won")}>
                <Icon name="trophy" />
                <span class="sr-only">{t("rounds_won")}</span>
                {score[seat] ?? 0}
              </span>
            ) : (
              rank === 1 && <Icon name="trophy" />
            )}
          </li>
        ))}
      </ol>
      <Failure text={trouble ?? ""} />
      <div class="next-steps">
        {(mine.length > 0 || score) && open && (
          <Button
            kind="primary"
            big
            icon="repeat"
            disabled={asked || stalled}
            onClick={() => feed.transport.send({ type: "rematch" })}
          >
            {t(score ? "next_round" : "rematch")}
          </Button>
        )}
        <Button big icon="home" onClick={onLeave}>
          {common("home")}
        </Button>
        <p class="soft small centre" role="status">
          {open &&
            askers.length > 0 &&
            (asked ? t("rematch.waiting") : t("rematch.asked", { names: formatList(askers) }))}
        </p>
      </div>
      {afterMatch}
    </Dialog>
  );
}
