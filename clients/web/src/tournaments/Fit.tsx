/** Whether the plan fits the time available, and what would. The server works it out. */

import { useEffect, useState } from "preact/hooks";
import { type ApiError, api } from "../app/api";
import { formatList } from "../i18n";
import type { Setup, TournamentFit } from "../protocol";
import { playersText, ruleTags } from "../setup/words";
import { Button, Failure, Icon } from "../ui";
import { type Plan, roundsOnOffer, wishOf } from "./plan";
import { t } from "./text";
import { duration, explain } from "./words";

interface Answer {
  fit?: TournamentFit;
  error?: ApiError;
}

export function useFit(setup: Setup, plan: Plan): Answer {
  const body = { ...wishOf(setup, { ...plan, name: "" }), entrants: plan.entrants };
  const [answer, setAnswer] = useState<Answer>({});
  useEffect(() => {
    let wanted = true;
    api<TournamentFit>("tournaments/plan", { body }).then(
      (fit) => wanted && setAnswer({ fit }),
      (error) => wanted && setAnswer({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(body)]);
  return answer;
}

interface FitProps extends Answer {
  setup: Setup;
  plan: Plan;
  onSetup: (setup: Setup) => void;
  onPlan: (changes: Partial<Plan>) => void;
}

export function Fit({ fit, error, setup, plan, onSetup, onPlan }: FitProps) {
  if (error) return <Failure text={explain(error)} />;
  if (!fit) return <div class="fit" />;
  const fewer = !fit.fits && plan.format === "points" && roundsOnOffer(fit.rounds_that_fit ?? 0);
  const quicker = !fit.fits && fit.quicker && { ...setup, ...fit.quicker };
  const times = { limit: duration(fit.round_seconds), total: duration(fit.total_seconds) };
  return (
    <div class={fit.fits ? "fit" : "fit tight"}>
      <p role="status">
        <Icon name={fit.fits ? "check" : "clock"} />
        <span>
          <b>{t(fit.fits ? "fit.yes" : "fit.no")}</b> {t("fit.rounds", { count: fit.rounds, ...times })}{" "}
          {t("fit.usual", { time: duration(fit.usual_seconds) })}
        </span>
      </p>
      {fewer && <Button onClick={() => onPlan({ rounds: fewer })}>{t("fit.fewer", { count: fewer })}</Button>}
      {quicker && (
        <Button class="quick-game" onClick={() => onSetup(quicker)}>
          <span>
            {t("fit.quicker")}
            <small>{formatList(differences(setup, quicker))}</small>
          </span>
        </Button>
      )}
    </div>
  );
}

function differences(from: Setup, to: Setup): string[] {
  const size = to.players === from.players ? [] : [playersText(to.players)];
  return [...size, ...ruleTags(to).filter((tag) => !ruleTags(from).includes(tag))];
}
