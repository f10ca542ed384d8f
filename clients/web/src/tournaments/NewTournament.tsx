import { useRef, useState } from "preact/hooks";
import { ensureToken } from "../accounts/account";
import { api } from "../app/api";
import { navigate, replaceQuery, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { MiniBoard } from "../boards/MiniBoard";
import { t as online } from "../online/text";
import type { GameName, Setup, Tournament } from "../protocol";
import { OptionsForm, StartBar, useSetup } from "../setup";
import { consistent, formQuery } from "../setup/choices";
import { timerName } from "../setup/words";
import { Button, Choice, Failure, Icon, Page, Switch } from "../ui";
import { useAttempt } from "../ui/attempt";
import { tournamentPath } from "./current";
import { Fit, useFit } from "./Fit";
import { Off } from "./Missing";
import { NameField } from "./NameField";
import {
  type CHOICES,
  offered,
  PLAN_FIELDS,
  type Plan,
  readPlan,
  TABLE_SIZES,
  wishOf,
  withPlan,
} from "./plan";
import { t } from "./text";
import { explain } from "./words";
import "./tournaments.css";

/** A room's options may ask for more seats than a tournament's table has, or for teams. */
function playable({ game, players, options }: Setup): Setup {
  const solo = "teams" in options ? { ...options, teams: false } : options;
  return consistent({ game, players: Math.min(players, Math.max(...TABLE_SIZES)), options: solo });
}

export default function NewTournament({ params, query }: ScreenProps) {
  const game = params.game as GameName;
  const [given, setSetup, keep] = useSetup("tournament", game, true, query, PLAN_FIELDS);
  const setup = playable(given);
  const plan = readPlan(query);
  // Browsers ration changes of address, so the name goes there only once it is typed.
  const [name, setName] = useState(plan.name);
  const change = (changes: Partial<Plan>) =>
    replaceQuery(`/tournaments/${game}`, withPlan(formQuery(setup), { ...plan, name, ...changes }));
  const fit = useFit(setup, plan);
  const { running, failure, attempt } = useAttempt(explain);
  const made = useRef<string>(undefined);

  async function create(): Promise<void> {
    keep();
    await ensureToken();
    const body = wishOf(setup, { ...plan, name });
    // If only the entry failed, a second press must not make a second tournament.
    made.current ??= (await api<Tournament>("tournaments", { body, authorised: true })).code;
    if (plan.plays) await api(`tournaments/${made.current}/entries`, { method: "POST", authorised: true });
    navigate(tournamentPath(made.current), { replace: true });
  }

  function choice<Field extends keyof typeof CHOICES>(
    field: Field,
    label: string,
    name: (value: Plan[Field]) => string = String,
    hint?: string,
  ) {
    const values = offered(field, plan);
    const onChange = (value: Plan[Field]) => change({ [field]: value });
    return <Choice {...{ label, name, hint, values, onChange }} value={plan[field]} />;
  }

  const toggle = (field: "final" | "plays") => (
    <Switch
      label={t(`plan.${field}`)}
      hint={t(`plan.${field}.hint`, { count: setup.players })}
      value={plan[field]}
      onChange={(value) => change({ [field]: value })}
    />
  );

  if (fit.error?.code === "database_off") return <Off />;
  return (
    <Page title={t("unnamed", { game: common(`game.${game}`) })} back="#/tournaments" wide>
      <div class="setup">
        <div class="setup-preview baize">
          <MiniBoard setup={setup} />
        </div>
        <div class="card stack plan">
          <NameField label={t("plan.name")} value={name} onInput={setName} onDone={() => change({})} />
          {choice(
            "format",
            t("plan.format"),
            (format) => t(`format.${format}`),
            t(`format.${plan.format}.hint`),
          )}
          <Choice
            label={t("plan.table")}
            values={TABLE_SIZES}
            name={String}
            value={setup.players}
            onChange={(players) => setSetup({ ...setup, players })}
          />
          {plan.format === "points"
            ? choice("rounds", t("plan.rounds"))
            : choice("entrants", t("plan.entrants"))}
          {choice("minutes", t("plan.minutes"), (minutes) => (minutes ? `${minutes}` : t("plan.any_time")))}
          <Fit {...fit} setup={setup} plan={plan} onSetup={setSetup} onPlan={change} />
          {plan.format === "points" && toggle("final")}
          {toggle("plays")}
          <OptionsForm setup={setup} onChange={setSetup} houseRules fixedSize />
          <details class="house-rules">
            <summary>
              <span class="field-label">{t("plan.more")}</span>
              <Icon name="next" />
            </summary>
            <div class="stack">
              {choice("latecomers", t("plan.latecomers"), (rule) => t(`latecomers.${rule}`))}
              {choice("turn_seconds", online("timer"), timerName)}
              {choice("break_seconds", t("plan.break"), timerName)}
            </div>
          </details>
          <StartBar>
            <Failure text={failure} />
            {fit.fit?.fits === false && <p class="small centre bad">{t("fit.no")}</p>}
            <Button kind="primary" big icon="trophy" busy={running} onClick={() => attempt(create)}>
              {t("create")}
            </Button>
          </StartBar>
        </div>
      </div>
    </Page>
  );
}
