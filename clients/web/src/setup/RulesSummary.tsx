import { defaultOptions } from "../app/games";
import { MiniBoard } from "../boards/MiniBoard";
import type { Setup } from "../protocol";
import { Icon } from "../ui";
import { t } from "./text";
import { isHouseRule, optionsInPlay, ruleSentence, timerName } from "./words";
import "./setup.css";

/** The rules in force, house rules first. A setup that has `turn_seconds` also says what the timer does. */
export function RulesSummary({ setup }: { setup: Setup & { turn_seconds?: number; slow?: boolean } }) {
  const rules = optionsInPlay(setup)
    .map((name) => {
      const value = setup.options[name] ?? defaultOptions(setup.game)[name] ?? false;
      return { name, value, house: isHouseRule(setup, name, value) };
    })
    // A house rule that is switched off is not worth a line.
    .filter(({ value, house }) => value !== false || house)
    .sort((a, b) => Number(b.house) - Number(a.house));
  const seconds = setup.turn_seconds;
  return (
    <ul class="rules plain-list">
      {setup.options.jumps && (
        <li aria-hidden="true">
          <MiniBoard setup={setup} />
        </li>
      )}
      {rules.map(({ name, value, house }) => (
        <li key={name} class={house ? "house" : ""}>
          <Icon name={house ? "home" : "check"} />
          <span>
            {house && <b>{t("house_rule")} </b>}
            {ruleSentence(name, value, setup.options)}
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
