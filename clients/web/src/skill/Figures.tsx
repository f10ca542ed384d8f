import { t as common } from "../app/text";
import { formatList, formatNumber } from "../i18n";
import { t as puzzles } from "../puzzles/text";
import { Button } from "../ui";
import type { Summary } from "./summary";
import { t } from "./text";

const BEST = 100;
/** A margin this wide makes an interval as long as the whole scale. */
const VAGUE = BEST / 2;
const KINDS_SHOWN = 3;
const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

const whole = (figure: number) => formatNumber(Math.round(figure));
const levelName = (level: string) => common(`level.${level as "easy"}`);

export function Figures({ summary }: { summary: Summary }) {
  const { skill, margin, between, matches, luck, trend, mistakes } = summary;
  if (skill === null || margin === null || !between) return null;
  const [lower, upper] = between.map(levelName) as [string, string];
  const level = summary.landmarks.find((mark) => mark.skill === Math.round(skill))?.level;
  const verdict = level ? t("level_with", { level: levelName(level) }) : t("between", { lower, upper });
  return (
    <>
      <div class="skill-head">
        <p class="skill-figure" dir="ltr">
          <b>{whole(skill)}</b> <span class="soft">± {whole(Math.max(1, margin))}</span>
        </p>
        <p>
          <strong>{margin < VAGUE ? verdict : t("too_early")}</strong>
          <span class="soft small">{t("after", { count: matches })}</span>
        </p>
      </div>
      <Scale skill={skill} margin={margin} landmarks={summary.landmarks} />
      {trend.length > 1 && <Trend trend={trend} landmarks={summary.landmarks} />}
      <div>
        <h3>{t("luck")}</h3>
        <p>
          {t(luck > 0 ? "luck.good" : luck < 0 ? "luck.bad" : "luck.even", {
            wins: formatNumber(Math.abs(luck), TENTHS),
          })}
        </p>
      </div>
      {mistakes[0] && <Mistakes mistakes={mistakes.slice(0, KINDS_SHOWN)} dearest={mistakes[0].cost} />}
    </>
  );
}

function Scale({ skill, margin, landmarks }: Pick<Summary, "landmarks"> & { skill: number; margin: number }) {
  const range = { "--from": Math.max(0, skill - margin), "--to": Math.min(BEST, skill + margin) };
  return (
    <div class="skill-scale" dir="ltr" aria-hidden="true">
      <i class="skill-range" style={range} />
      {landmarks.slice(1, -1).map((mark) => (
        <i key={mark.level} class="skill-mark" style={{ "--at": mark.skill }} />
      ))}
      <i class="skill-pin" style={{ "--at": skill }} />
      {landmarks.map((mark) => (
        <span key={mark.level} class="soft" style={{ "--at": mark.skill }}>
          {levelName(mark.level)}
        </span>
      ))}
    </div>
  );
}

function Trend({ trend, landmarks }: Pick<Summary, "trend" | "landmarks">) {
  const [low, high] = [Math.min(...trend) - 6, Math.max(...trend) + 6];
  const down = (skill: number) => (100 * (high - skill)) / (high - low);
  const points = trend.map((skill, at) => `${(100 * at) / (trend.length - 1)},${down(skill)}`).join(" ");
  return (
    <div>
      <h3>{t("trend")}</h3>
      <div class="skill-trend" dir="ltr" role="img" aria-label={formatList(trend.map(whole))}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${points} 100,100`} />
          <polyline points={points} />
        </svg>
        {landmarks
          .filter((mark) => low < mark.skill && mark.skill < high)
          .map((mark) => (
            <span key={mark.level} class="soft" style={{ "--down": down(mark.skill) }}>
              {levelName(mark.level)}
            </span>
          ))}
      </div>
    </div>
  );
}

function Mistakes({ mistakes, dearest }: Pick<Summary, "mistakes"> & { dearest: number }) {
  return (
    <div>
      <h3>{t("mistakes")}</h3>
      <p class="soft small">{t("mistakes.unit")}</p>
      <ul class="plain-list skill-mistakes">
        {mistakes.map(({ kind, cost }) => (
          <li key={kind} style={{ "--share": dearest ? cost / dearest : 0 }}>
            <span>{puzzles(`kind.${kind as "risk"}`)}</span>
            <b>{formatNumber(cost, TENTHS)}</b>
          </li>
        ))}
      </ul>
      <Button kind="quiet" icon="repeat" href="#/puzzles/mistakes">
        {puzzles("mistakes.retry")}
      </Button>
    </div>
  );
}
