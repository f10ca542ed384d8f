import { formatNumber, formatPercent } from "../i18n";
import type { MatchRecord } from "../protocol";
import { SeatName } from "../replay/SeatName";
import { asUneven, FACES, usualRange } from "./spread";
import { t } from "./text";
import { rollsOf } from "./verdict";

const COLUMN = 50;
const FLOOR = 62;
const TALLEST = 48;

function Bars({ dice }: { dice: number[] }) {
  const counts = FACES.map((face) => dice.filter((die) => die === face).length);
  const [low, high] = usualRange(dice.length);
  const y = (count: number) => FLOOR - (TALLEST * count) / Math.max(high, ...counts, 1);
  const share = asUneven(counts);
  const label = FACES.map((face) => t("faces.count", { face, times: counts[face - 1] ?? 0 })).join(" ");
  return (
    <>
      <svg class="faces" viewBox="0 0 300 82" role="img" aria-label={label}>
        <rect class="faces-band" width="300" y={y(high)} height={y(low) - y(high)} rx="4" />
        <path class="faces-due" d={`M0 ${y(dice.length / 6)}h300`} />
        {counts.map((count, index) => (
          <g key={FACES[index]} transform={`translate(${(index + 0.5) * COLUMN})`}>
            <rect class="faces-bar" x="-12" width="24" y={y(count)} height={FLOOR - y(count)} rx="3" />
            <text class="faces-count" y={y(count) - 3}>
              {count}
            </text>
            <Face face={index + 1} />
          </g>
        ))}
      </svg>
      <p class="soft small">
        {t("faces.due", {
          rolls: dice.length,
          due: formatNumber(dice.length / 6, { maximumFractionDigits: 1 }),
        })}{" "}
        {share === null
          ? t("faces.few")
          : t("faces.uneven", { share: share < 0.01 ? `< ${formatPercent(0.01)}` : formatPercent(share) })}
      </p>
    </>
  );
}

/** Each face adds a pair of pips to the face two below it. */
function Face({ face }: { face: number }) {
  const pairs = ["M-4 -4h0M4 4h0", "M-4 4h0M4 -4h0", "M-4 0h0M4 0h0"].slice(0, face >> 1);
  return (
    <g class="faces-die" transform="translate(0 73.5)">
      <rect x="-7.5" y="-7.5" width="15" height="15" rx="3.5" />
      <path d={pairs.join("") + (face % 2 ? "M0 0h0" : "")} />
    </g>
  );
}

/** Each player's faces against what chance predicts. */
export function Faces({ record: { state, events } }: { record: MatchRecord }) {
  const rolls = rollsOf(events);
  return (
    <>
      <h3>{t("faces")}</h3>
      <p class="soft small">{t("faces.key")}</p>
      {state.seats.map((_, seat) => (
        <div key={seat} class="faces-seat">
          <SeatName state={state} seat={seat} />
          <Bars dice={rolls.filter((roll) => roll.seat === seat).map((roll) => roll.die)} />
        </div>
      ))}
    </>
  );
}
