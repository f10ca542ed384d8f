import { useMemo } from "preact/hooks";
import { SeatBadge, seatClass, seatPercents, teamSeats } from "../boards";
import { formatPercent } from "../i18n";
import type { State } from "../protocol";
import type { Playback } from "./playback";
import type { Review } from "./review";
import { SeatName } from "./SeatName";
import { t } from "./text";

const PARTNER_LINES = ["", "partner", "partner third"];

interface ChancesProps {
  state: State;
  review: Review;
  playback: Playback;
}

/** Rounding must not call an open match decided. */
function chanceText(chance: number, percent: number): string {
  if (percent === 0 && chance > 0) return `<${formatPercent(0.01)}`;
  return percent === 100 && chance < 1 ? `>${formatPercent(0.99)}` : formatPercent(percent / 100);
}

/** Each seat's chance to win over the whole match. Each line carries its seat's token, since colour alone will not do. */
export function Chances({ state, review, playback }: ChancesProps) {
  const index = playback.index.value;
  const now = review.steps[index]?.chances ?? [];
  const percents = seatPercents(state, now);
  const along = (100 * index) / playback.last;
  const lines = useMemo(
    () =>
      state.seats.map((_, seat) => (
        <polyline
          key={seat}
          // Partners share one line, in all their colours.
          class={`${seatClass(state, seat)} ${PARTNER_LINES[teamSeats(state, seat).indexOf(seat)]}`}
          points={review.steps.map(({ chances }, step) => `${step},${1 - (chances?.[seat] ?? 0)}`).join(" ")}
        />
      )),
    [review],
  );

  function scrub(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (!event.buttons) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    playback.seek(Math.round(((event.clientX - left) / width) * playback.last));
  }

  return (
    <>
      <div class="chance-graph" dir="ltr">
        <div class="chance-scale soft" aria-hidden="true">
          {[1, 0.5, 0].map((share) => (
            <span key={share}>{formatPercent(share)}</span>
          ))}
        </div>
        <div class="chance-plot" onPointerDown={scrub} onPointerMove={scrub}>
          <svg
            viewBox={`0 0 ${playback.last} 1`}
            preserveAspectRatio="none"
            role="img"
            aria-label={t("graph")}
          >
            <path class="chance-grid" d={[0.25, 0.5, 0.75].map((y) => `M0 ${y}H${playback.last}`).join("")} />
            {lines}
            <path class="chance-cursor" d={`M${index} 0V1`} />
          </svg>
          {now.map((chance, seat) => (
            <span key={seat} class="chance-rider" style={{ left: `${along}%`, bottom: `${100 * chance}%` }}>
              <SeatBadge setup={state} seat={seat} look={state.seats[seat]?.look} />
            </span>
          ))}
        </div>
      </div>
      <ul class="chance-now plain-list">
        {now.map((chance, seat) => (
          <li key={seat}>
            <SeatName state={state} seat={seat} />
            <span dir="ltr">{chanceText(chance, percents[seat] ?? 0)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
