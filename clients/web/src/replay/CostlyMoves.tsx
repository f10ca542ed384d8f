import { Die } from "../boards";
import { describeMove } from "../boards/words";
import { formatNumber, formatPercent } from "../i18n";
import type { State } from "../protocol";
import type { CostlyMove, Review } from "./review";
import { SeatName } from "./SeatName";
import { t } from "./text";

const MOST_SHOWN = 6;

/** People learn from their own moves, so a computer's are listed only where no person played. */
export function worthShowing(state: State, review: Review): CostlyMove[] {
  const onlyBots = state.seats.every((seat) => seat?.bot);
  return review.costliest.filter(({ seat }) => onlyBots || !state.seats[seat]?.bot).slice(0, MOST_SHOWN);
}

interface CostlyMovesProps {
  state: State;
  review: Review;
  shown: CostlyMove | undefined;
  onShow: (move: CostlyMove) => void;
}

export function CostlyMoves({ state, review, shown, onShow }: CostlyMovesProps) {
  const moves = worthShowing(state, review);

  function option(move: CostlyMove, which: "played" | "best") {
    const before = review.steps[move.step - 1];
    const tokens = before?.positions[before.turn?.for_seat ?? move.seat] as number[];
    return (
      <span class={`costly-option ${which} small`}>
        <b>{t(`costly.${which}`)}</b>
        <span>{describeMove(state, tokens[move[which].token] ?? 0, move[which])}</span>
        <b>{formatPercent(move[which].chance)}</b>
      </span>
    );
  }

  return (
    <section class="card stack">
      <h2>{t("costly")}</h2>
      <p class="soft small">{t(moves.length ? "costly.text" : "costly.none")}</p>
      {moves.map((move) => (
        <button
          key={move.step}
          type="button"
          class="costly"
          aria-pressed={move === shown}
          onClick={() => onShow(move)}
        >
          <span class="costly-head">
            <Die face={move.die} />
            <SeatName state={state} seat={move.seat} />
            <span class="sr-only">{t("costly.die", { die: move.die })}</span>
            <span class="chip">
              {t("costly.cost", { points: formatNumber(move.cost * 100, { maximumFractionDigits: 1 }) })}
            </span>
          </span>
          {option(move, "played")}
          {option(move, "best")}
        </button>
      ))}
    </section>
  );
}
