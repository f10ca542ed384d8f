import { formatNumber, formatPercent } from "../i18n";
import type { State } from "../protocol";
import { Icon } from "../ui";
import type { Split } from "./review";
import { SeatName } from "./SeatName";
import { t } from "./text";

const PARTS = ["luck", "choices", "others"] as const;

function points(share: number): string {
  return formatNumber(Math.round(share * 100), { signDisplay: "exceptZero" });
}

/** What took each seat from its chance at the start to its result. */
export function LuckAndChoices({ state, split }: { state: State; split: Split[] }) {
  const widest = Math.max(0.01, ...split.flatMap((seat) => PARTS.map((part) => Math.abs(seat[part]))));
  return (
    <section class="card stack">
      <h2>{t("split")}</h2>
      <p class="soft small">{t("split.text")}</p>
      {split.map((shares, seat) => (
        <div key={seat} class="split">
          <div class="split-head">
            <SeatName state={state} seat={seat} />
            <span class="soft small">
              {shares.result === 1 && <Icon name="trophy" />}
              {t(shares.result ? "split.won" : "split.lost", { start: formatPercent(shares.start) })}
            </span>
          </div>
          <dl class="small">
            {PARTS.map((part) => (
              <div key={part}>
                <dt>{t(`split.${part}`)}</dt>
                <dd dir="ltr">
                  <span class="split-track">
                    <span
                      class={shares[part] < 0 ? "loss" : "gain"}
                      style={{ width: `${(50 * Math.abs(shares[part])) / widest}%` }}
                    />
                  </span>
                  <b>{points(shares[part])}</b>
                </dd>
              </div>
            ))}
          </dl>
          <p class="soft small">
            {t("split.agreed", { agreed: shares.agreed, decisions: shares.decisions })}
            {shares.auto_played > 0 && (
              <span class="split-auto">{t("split.auto", { count: shares.auto_played })}</span>
            )}
          </p>
        </div>
      ))}
    </section>
  );
}
