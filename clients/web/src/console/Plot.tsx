import { useState } from "preact/hooks";
import { formatNumber } from "../i18n";
import { formatMoment } from "../safety/words";
import { t } from "./text";

interface Point {
  at: number;
  value: number;
}

interface Props {
  title: string;
  alarming?: boolean;
  from: number;
  to: number;
  /** How much time one bar covers. */
  step: number;
  points: Point[];
}

const HEIGHT = 100;
const timeOfDay = (at: number) => formatMoment(at, {});

/** Bars over time. The caption gives the highest, or the one under the pointer. */
export function Plot({ title, alarming, from, to, step, points }: Props) {
  const [pointedAt, setPointedAt] = useState<number | null>(null);
  const bars = (to - from) / step;
  const peak = points.reduce<Point | null>(
    (best, each) => (each.value > (best?.value ?? 0) ? each : best),
    null,
  );
  const pointed = points.find(({ at }) => at === pointedAt);
  const told = pointed ?? peak;
  const values = told && { value: formatNumber(told.value), time: timeOfDay(told.at) };

  function point(event: PointerEvent): void {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    setPointedAt(from + Math.floor(((event.clientX - box.left) / box.width) * bars) * step);
  }

  return (
    <figure class={alarming ? "card plot alarming" : "card plot"}>
      <figcaption class="row spread">
        <strong>{title}</strong>
        <span class="soft small">
          {values ? t(pointed ? "plot.at" : "plot.peak", values) : t("plot.none")}
        </span>
      </figcaption>
      <svg
        viewBox={`0 0 ${bars} ${HEIGHT}`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={() => setPointedAt(null)}
      >
        <path d={`M0 0H${bars}M0 ${HEIGHT / 2}H${bars}`} />
        {points.map((each) => {
          const height = Math.max(peak ? (each.value / peak.value) * HEIGHT : 0, 1);
          const x = (each.at - from) / step + 0.1;
          return (
            <rect
              key={each.at}
              class={each === told ? "told" : undefined}
              x={x}
              y={HEIGHT - height}
              width={0.8}
              height={height}
            />
          );
        })}
      </svg>
      <div class="plot-times soft small" dir="ltr" aria-hidden="true">
        {[from, (from + to) / 2].map((at) => (
          <bdi key={at}>{timeOfDay(at)}</bdi>
        ))}
        <bdi>{t("plot.now")}</bdi>
      </div>
    </figure>
  );
}
