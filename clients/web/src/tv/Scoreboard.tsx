import { t as common } from "../app/text";
import { SeatBadge, seatClass, seatNames, teamSeats } from "../boards";
import { forfeited } from "../boards/places";
import { formatList } from "../i18n";
import { playerName } from "../i18n/names";
import { EmoteBubble } from "../table/Emotes";
import { Portrait, Progress } from "../table/Player";
import type { Scene } from "../table/props";
import { t as tableText } from "../table/text";
import { rankSoFar } from "../table/words";
import { Icon } from "../ui";
import { t } from "./text";

/** Each seat with how far it has come and the rounds that its player has won. A result is in order of rank. */
export function Scoreboard(scene: Scene) {
  const { seats, ranks, room } = scene.state;
  const order = seats.map((_, seat) => seat).sort((a, b) => (ranks?.[a] ?? 0) - (ranks?.[b] ?? 0));
  const resting = (room?.score ?? [])
    .filter(({ id, wins }) => wins > 0 && !seats.some((seat) => seat?.id === id))
    .map(({ name, wins }) => `${playerName(name)} (${wins})`);
  return (
    <div class="tv-score">
      <ul class="plain-list" aria-label={tableText("players")}>
        {order.map((seat) => (
          <Row key={seat} {...scene} seat={seat} />
        ))}
      </ul>
      {resting.length > 0 && <p>{t("also_won", { names: formatList(resting) })}</p>}
    </div>
  );
}

function Row({ feed, state, events, seat }: Scene & { seat: number }) {
  const player = state.seats[seat];
  const team = teamSeats(state, seat);
  const rank = state.ranks?.[seat] ?? rankSoFar(state, events, seat);
  const wins = state.room?.score.find(({ id }) => id === player?.id)?.wins ?? 0;
  const notes = [
    team.length > 1 && tableText("team", { number: (team[0] ?? 0) + 1 }),
    rank &&
      !forfeited(state, seat) &&
      (rank === 1 ? tableText("seat.won") : tableText("seat.placed", { rank })),
    player?.left ? tableText("seat.left") : feed.presence.value.away.includes(seat) && common("away"),
  ];
  return (
    <li class={`${seatClass(state, seat)} ${player ? "" : "free"}`} aria-current={seat === state.turn?.seat}>
      {player ? <Portrait state={state} seat={seat} /> : <SeatBadge setup={state} seat={seat} />}
      <p>
        <bdi class="name">{player ? seatNames(state)[seat] : t("free_seat")}</bdi>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </p>
      {player && state.turn && <Progress state={state} seat={seat} />}
      {player && state.room && (
        <b class={wins ? "tv-wins" : "tv-wins none"}>
          <Icon name="trophy" />
          <span class="sr-only">{tableText("rounds_won")} </span>
          {wins}
        </b>
      )}
      <EmoteBubble feed={feed} seat={seat} own={false} />
    </li>
  );
}
