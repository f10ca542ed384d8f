import { t as common } from "../app/text";
import type { Tournament } from "../protocol";
import { RulesSummary } from "../setup/RulesSummary";
import { Icon, type IconName } from "../ui";
import { t } from "./text";
import { duration } from "./words";

/** How the tournament is played and decided, stated before it starts. */
export function Terms({ tournament }: { tournament: Tournament }) {
  const { game, players, options, turn_seconds, format, final, rounds, through, tie_breaks } = tournament;
  const shape =
    format === "knockout"
      ? t("terms.knockout", { players, count: through ?? 1 })
      : t("terms.rounds", { players, count: rounds - Number(final) });
  const lines: [IconName, ...(string | false)[]][] = [
    ["people", shape, final && t("terms.final", { players }), t("terms.bots")],
    ["trophy", t("terms.points")],
    ["clock", t("terms.limit", { time: duration(tournament.round_seconds) }), t(`terms.position.${game}`)],
    ["repeat", t("terms.absent")],
  ];
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{t("terms")}</h2>
        <span class="chip">{common(`game.${game}`)}</span>
      </div>
      <ul class="rules plain-list">
        {lines.map(([icon, ...sentences]) => (
          <li key={icon}>
            <Icon name={icon} />
            {sentences.filter(Boolean).join(" ")}
          </li>
        ))}
        <li>
          <Icon name="list" />
          <div>
            {t("terms.order")}
            <ol class="tie-breaks">
              {tie_breaks.map((rule) => (
                <li key={rule}>{t(`order.${rule}`)}</li>
              ))}
            </ol>
          </div>
        </li>
      </ul>
      <details class="house-rules">
        <summary>
          <span class="field-label">{t("terms.rules")}</span>
          <Icon name="next" />
        </summary>
        <RulesSummary setup={{ game, players, options, turn_seconds }} />
      </details>
    </section>
  );
}
