import { defaultOptions } from "../app/games";
import { MiniBoard } from "../boards/MiniBoard";
import type { Setup, State } from "../protocol";
import { Icon } from "../ui";
import { t } from "./text";
import { UsualLength } from "./UsualLength";
import { isHouseRule, optionsInPlay, ruleSentence, timerName } from "./words";
import "./setup.css";

type Terms = Setup & Partial<Pick<State, "turn_seconds" | "slow" | "status">>;

/**
 * The rules in force, house rules first. A setup that has `turn_seconds` also says what the timer does.
 * Before play begins, a custom board comes with its length, since only its author has been warned of it.
 */
export function RulesSummary({ setup }: { setup: Terms }) {
  const { game, players, options } = setup;
  const rules = optionsInPlay(setup)
    .map((name) => {
      const value = options[name] ?? defaultOptions(game)[name] ?? false;
      return { name, value, house: isHouseRule(setup, name, value) };
    })
    // A house rule that is switched off is not worth a line.
    .filter(({ value, house }) => value !== false || house)
    .sort((a, b) => Number(b.house) - Number(a.house));
  const seconds = setup.turn_seconds;
  return (
    <ul class="rules plain-list">
      {options.jumps && (
        <li aria-hidden="true">
          <MiniBoard setup={setup} />
        </li>
      )}
      {options.jumps && setup.status === "waiting" && (
        <li>
          <UsualLength setup={{ game, players, options }} />
        </li>
      )}
      {rules.map(({ name, value, house }) => (
        <li key={name} class={house ? "house" : ""}>
          <Icon name={house ? "home" : "check"} />
          <span>
            {house && <b>{t("house_rule")} </b>}
            {ruleSentence(name, value, options)}
          </span>
        </li>
      ))}
      {seconds !== undefined && (
        <li>
          <Icon name="clock" />
          {seconds
            ? t(setup.slow ? "rule.slow" : "rule.timer", { time: timerName(seconds) })
            : t("rule.no_timer")}
        </li>
      )}
    </ul>
  );
}
