import { t as common } from "../app/text";
import { SeatBadge, type Stage, seatClass, seatColourName, seatCorner, standing } from "../boards";
import { formatPercent } from "../i18n";
import type { Level, Seat, State } from "../protocol";
import { Icon, type IconName } from "../ui";
import { Countdown } from "./Countdown";
import { EmoteBubble } from "./Emotes";
import type { TableProps } from "./props";
import { t } from "./text";

type SeatsProps = TableProps & { state: State; stage: Stage; viewer: number | null };

function condition(seat: Seat, away: boolean, playing: boolean): [IconName, string] | null {
  if (seat.bot) return ["bot", seat.level ? common(`level.${seat.level as Level}`) : common("bot")];
  if (seat.left) return ["leave", t("seat.left")];
  if (seat.auto && playing) return [away ? "offline" : "repeat", t("seat.auto")];
  return away ? ["offline", common("away")] : null;
}

/** Who sits where and how they stand. On a phone each card lies at its own corner of the board. */
export function Seats({ feed, mine, score, now = Date.now, stalled, state, stage, viewer }: SeatsProps) {
  const { turn } = state;
  const active = stage.actor.value ?? turn?.seat;
  const shown = stage.settled.value ?? state;
  const chances = mine.length === 0 && turn ? feed.chances.value : null;
  return (
    <ul class="seats plain-list" aria-label={t("players")}>
      {state.seats.map((seat, number) => {
        if (!seat) return null;
        const own = mine.includes(number);
        const note = condition(seat, feed.presence.value.away.includes(number), turn !== null);
        const chance = chances?.[number];
        return (
          <li
            key={number}
            class={`seat ${seatClass(state, number)}`}
            data-corner={seatCorner(state, number, viewer)}
            aria-current={number === active}
          >
            <SeatBadge setup={state} seat={number} look={seat.look} />
            <div class="seat-words">
              <p>
                <bdi class="name">{seat.name}</bdi>
                {own && mine.length === 1 && seat.name !== common("you") && (
                  <b class="own">{common("you")}</b>
                )}
                <span class="sr-only">, {seatColourName(state, number)}</span>
              </p>
              <p class="seat-facts">
                <span class="standing">{standing(state, shown.positions[number] ?? 0)}</span>
                {note && (
                  <span>
                    <Icon name={note[0]} />
                    {seat.bot && seat.level && <span class="sr-only">{common("bot")}</span>}
                    {note[1]}
                  </span>
                )}
                {!!score?.[number] && (
                  <span>
                    <Icon name="trophy" />
                    <span class="sr-only">{t("rounds_won")}</span>
                    {score[number]}
                  </span>
                )}
              </p>
            </div>
            {chance !== undefined && (
              <span class="chance" title={t("chance")} style={{ "--share": chance }}>
                <span class="sr-only">{t("chance")}</span> {formatPercent(chance)}
              </span>
            )}
            {turn?.seat === number && turn.deadline !== null && !stalled && (
              <Countdown
                key={turn.id}
                deadline={turn.deadline}
                seconds={state.turn_seconds}
                now={now}
                own={own}
              />
            )}
            <EmoteBubble feed={feed} seat={number} own={own} />
          </li>
        );
      })}
    </ul>
  );
}
