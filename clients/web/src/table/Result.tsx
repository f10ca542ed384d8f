import { t as common } from "../app/text";
import { describeEvent, seatClass, seatNames, teamSeats } from "../boards";
import { forfeited, places } from "../boards/places";
import { ranOutOfTime, TimeUp } from "../boards/TimeUp";
import { formatList } from "../i18n";
import type { State } from "../protocol";
import { formQuery } from "../setup/choices";
import { Button, Dialog, Failure, Icon } from "../ui";
import { type Highlights, highlights } from "./highlights";
import { Portrait, Progress } from "./Player";
import type { Scene } from "./props";
import { t } from "./text";
import { outcome, rematchNotes } from "./words";

const PODIUM = 3;

export function Result(props: Scene & { onClose: () => void }) {
  const { feed, mine, score, stalled, trouble, state, events, afterMatch, onLeave, onClose } = props;
  const retold = highlights(state, events);
  const asked = mine.some((seat) => state.rematch.includes(seat));
  const open = state.next_match === null && !state.slow && !props.noRematch;
  const series = score && !props.online;
  const leavers = seatNames(state).filter((_, seat) => state.ranks?.[seat] === 1 && forfeited(state, seat));
  return (
    <Dialog title={outcome(state, mine)} onClose={onClose}>
      <Podium state={state} score={score} feats={retold?.feats} />
      <TimeUp events={events} />
      {leavers.length > 0 ? (
        <p class="forfeit small">{t("forfeit", { names: formatList(leavers) })}</p>
      ) : (
        retold && !ranOutOfTime(events) && <TurningPoint state={state} point={retold.turningPoint} />
      )}
      <Failure text={trouble ?? ""} />
      <div class="next-steps">
        <p class="soft small centre" role="status">
          {open ? rematchNotes(state, mine, feed.presence.value.away).join(" ") : ""}
        </p>
        {(mine.length > 0 || series) && open && (
          <Button
            kind="primary"
            big
            icon="repeat"
            disabled={asked || stalled}
            onClick={() => feed.transport.send({ type: "rematch" })}
          >
            {t(series ? "next_round" : "rematch")}
          </Button>
        )}
        {props.onward}
        {state.slow && mine.length > 0 && (
          <Button kind="primary" big icon="repeat" href={`#/slow/${state.game}?${formQuery(state)}`}>
            {t("slow.again")}
          </Button>
        )}
        {!state.tournament && (
          <Button big icon="home" {...(state.slow ? { href: "#/" } : { onClick: onLeave })}>
            {common("home")}
          </Button>
        )}
      </div>
      {afterMatch}
    </Dialog>
  );
}

function Podium({
  state,
  score,
  feats,
}: Pick<Scene, "state" | "score"> & Partial<Pick<Highlights, "feats">>) {
  const names = seatNames(state);
  const order = places(state);
  // Only the winning team stands on the podium, and two teams just win or lose.
  const teamSize = teamSeats(state, 0).length;
  const placesMatter = teamSize === 1 || order.length > 2 * teamSize;
  const steps = Math.min(order.length, teamSize > 1 ? teamSize : PODIUM);
  return (
    <ol class="ranks plain-list" style={{ "--steps": steps }}>
      {order.map(({ rank, seat, won }, index) => (
        <li
          key={seat}
          class={`${seatClass(state, seat)} ${index < steps ? "step" : "also"}`}
          data-rank={rank}
        >
          <Portrait state={state} seat={seat} />
          <p class="rank-name">
            <bdi class="name">{names[seat]}</bdi>
            {state.seats[seat]?.left && <span class="small"> ({t("seat.left")})</span>}
          </p>
          <div class="plinth">
            <b class="rank">
              {won && <Icon name="trophy" />}
              {placesMatter && rank}
            </b>
            <Progress state={state} seat={seat} />
            {(["captures", "ladders", "snakes"] as const).map((feat) => {
              const count = feats?.[seat]?.[feat];
              return !!count && <span key={feat}>{t(`feat.${feat}`, { count })}</span>;
            })}
            {score && (
              <span class="chip" title={t("rounds_won")}>
                <Icon name="trophy" />
                <span class="sr-only">{t("rounds_won")}</span>
                {score[seat] ?? 0}
              </span>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function TurningPoint({ state, point }: { state: State; point: Highlights["turningPoint"] }) {
  const names = seatNames(state);
  const winners = formatList(names.filter((_, seat) => state.ranks?.[seat] === 1));
  return (
    <p class="turning-point small">
      <Icon name="chart" />
      <span>
        {point && <b>{t("turning_point", { roll: point.roll })} </b>}
        {point && `${describeEvent(state, names, point.event)} `}
        {t(point ? "led_from_there" : "led_throughout", { names: winners })}
      </span>
    </p>
  );
}
