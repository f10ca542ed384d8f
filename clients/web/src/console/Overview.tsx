import { formatNumber } from "../i18n";
import { Plot } from "./Plot";
import { FromStaff } from "./staff";
import { t } from "./text";

const POLL_MS = 5000;
const DAY_MS = 86_400_000;
const PRESENT = ["online", "matches", "waiting", "servers"] as const;
const PLOTTED = ["online", "matches", "wait_seconds", "errors"] as const;

interface Figures {
  now: number;
  present: Record<(typeof PRESENT)[number], number>;
  period: number;
  day: ({ start: number } & Record<(typeof PLOTTED)[number], number | null>)[];
}

export function Overview() {
  return (
    <FromStaff<Figures> path="overview" every={POLL_MS}>
      {({ now, present, period, day }) => {
        const end = now - (now % period) + period;
        return (
          <>
            <dl class="console-figures baize">
              {PRESENT.map((name) => (
                <div key={name}>
                  <dt>{t(`figure.${name}`)}</dt>
                  <dd>{formatNumber(present[name])}</dd>
                </div>
              ))}
            </dl>
            <h2>{t("last_day")}</h2>
            <div class="console-plots">
              {PLOTTED.map((name) => (
                <Plot
                  key={name}
                  title={t(`figure.${name}`)}
                  alarming={name === "errors"}
                  from={end - DAY_MS}
                  to={end}
                  step={period}
                  points={day.map((each) => ({ at: each.start, value: each[name] ?? 0 }))}
                />
              ))}
            </div>
          </>
        );
      }}
    </FromStaff>
  );
}
