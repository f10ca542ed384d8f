import { t as common } from "../app/text";
import {
  Die,
  StageDie,
  seatClass,
  seatColourName,
  seatCorner,
  seatNames,
  seatPercents,
  teamSeats,
} from "../boards";
import { formatPercent } from "../i18n";
import type { Level, Seat } from "../protocol";
import { Icon, type IconName } from "../ui";
import { Countdown } from "./Countdown";
import { EmoteBubble } from "./Emotes";
import { Portrait, Progress } from "./Player";
import type { Scene } from "./props";
import { t } from "./text";
import { rankSoFar } from "./words";

type SeatsProps = Scene & {
  viewer: number | null;
  chances: number[] | null;
  onRoll: (event: MouseEvent) => void;
};
type CardProps = SeatsProps & { seat: Seat; number: number };

/** A longer name is set smaller, since a name is never cut. */
const LONG_NAME = 13;

/** Who sits where and how they stand. On a phone each card lies at its own corner of the board. */
export function Seats(props: SeatsProps) {
  return (
    <ul class="seats plain-list" aria-label={t("players")}>
      {props.state.seats.map(
        (seat, number) => seat && <Card key={number} {...props} {...{ seat, number }} />,
      )}
    </ul>
  );
}

function Card(props: CardProps) {
  const { feed, mine, stalled, state, latest, stage, viewer, seat, number, onRoll } = props;
  const own = mine.includes(number);
  const name = seatNames(state)[number] ?? "";
  const active = number === state.turn?.seat;
  const timed = !own && !stalled && latest.turn?.seat === number && latest.turn.deadline !== null;
  return (
    <li
      class={`seat ${seatClass(state, number)}`}
      data-corner={seatCorner(state, number, viewer)}
      aria-current={active}
    >
      <Portrait state={state} seat={number} />
      <p class={name.length > LONG_NAME ? "seat-name long" : "seat-name"}>
        <bdi class="name">{name}</bdi>
        <span class="sr-only">, {seatColourName(state, number)}</span>
      </p>
      <Progress state={state} seat={number} />
      <Tags {...props} />
      {/* A number stays beside whoever rolled it, and the next player waits with a blank die. */}
      {(active || stage.die.value.seat === number) && (
        <button
          type="button"
          class={active ? "die-button" : "spent-die"}
          tabIndex={-1}
          aria-hidden="true"
          onClick={active ? onRoll : undefined}
        >
          {stage.die.value.seat === number ? (
            <StageDie stage={stage} seats={state.seats} />
          ) : (
            <Die face={0} look={seat.look.die} />
          )}
        </button>
      )}
      {timed && <Countdown key={latest.turn?.id} {...props} own={false} />}
      <EmoteBubble feed={feed} seat={number} own={own} />
    </li>
  );
}

function condition(seat: Seat, away: boolean, playing: boolean): [IconName, string] | null {
  if (seat.bot) return ["bot", seat.level ? common(`level.${seat.level as Level}`) : common("bot")];
  if (seat.left) return ["leave", t("seat.left")];
  if (seat.auto && playing) return [away ? "offline" : "repeat", t("seat.auto")];
  if (away) return ["offline", common("away")];
  return seat.program ? ["bot", common("bot")] : null;
}

/** What a seat is to the player: their own, their partner's or, where no one seat is theirs, a team's. */
function relation({ mine, state, seat, number }: CardProps): string {
  const team = teamSeats(state, number);
  if (mine.length !== 1) return team.length > 1 ? t("team", { number: (team[0] ?? 0) + 1 }) : "";
  if (mine.includes(number)) return seat.name === common("you") ? "" : common("you");
  return team.some((other) => mine.includes(other)) ? t("partner") : "";
}

function Tags(props: CardProps) {
  const { feed, mine, score, state, events, chances, seat, number } = props;
  const note = condition(seat, !state.slow && feed.presence.value.away.includes(number), state.turn !== null);
  const role = relation(props);
  const rank = rankSoFar(state, events, number);
  const percent =
    mine.length === 0 && state.turn && chances ? seatPercents(state, chances)[number] : undefined;
  return (
    <p class="seat-tags">
      {role && <b class="own">{role}</b>}
      {rank && <b class="own">{rank === 1 ? t("seat.won") : t("seat.placed", { rank })}</b>}
      {note && (
        <span>
          <Icon name={note[0]} />
          {seat.bot && seat.level && <span class="sr-only">{common("bot")}</span>}
          {note[1]}
        </span>
      )}
      {!!score?.[number] && (
        <span class="score">
          <Icon name="trophy" />
          <span class="sr-only">{t("rounds_won")}</span>
          {score[number]}
        </span>
      )}
      {percent !== undefined && (
        <b class="chance" title={t("chance")}>
          <span class="sr-only">{t("chance")}</span> {formatPercent(percent / 100)}
        </b>
      )}
    </p>
  );
}
