import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { defaultOptions, gameInfo } from "../app/games";
import { address } from "../app/router";
import { customBoard } from "../editor/board";
import type { OptionValue, Setup } from "../protocol";
import { Button, Choice, Icon, Switch } from "../ui";
import { consistent, jumpsOf, tableSizes, teamTable, writeJumps } from "./choices";
import { t } from "./text";
import { isHouseRule, optionName, optionsInPlay, ruleSentence, valueName } from "./words";
import "./setup.css";

interface OptionsFormProps {
  setup: Setup;
  onChange: (setup: Setup) => void;
  /** Offers what public queues do not take. */
  houseRules?: boolean;
  /** The table's size is not the player's to choose, nor any option that would change it. */
  fixedSize?: boolean;
  /** More fields, placed before the house rules. */
  children?: ComponentChildren;
}

/** The table's size and every option that the engine's catalogue lists for the game. */
export function OptionsForm({
  setup: given,
  onChange,
  houseRules = false,
  fixedSize,
  children,
}: OptionsFormProps) {
  // A match lists some options only when they are not the default.
  const setup = { ...given, options: { ...defaultOptions(given.game), ...given.options } };
  const info = gameInfo(setup.game);
  const names = optionsInPlay(setup).filter((name) => !(fixedSize && name === "teams"));
  const common = names.filter((name) => (info.options[name]?.public.length ?? 0) > 1);
  const house = names.filter((name) => !common.includes(name));
  const inUse = house.filter((name) => isHouseRule(setup, name, setup.options[name] ?? "")).length;
  const [startsOpen] = useState(inUse > 0);

  function choose(name: string, value: OptionValue): void {
    const { jumps: _, ...options } = { ...setup.options, [name]: value };
    const jumps = jumpsOf(setup.options) ?? customBoard.value;
    onChange(
      consistent({
        game: setup.game,
        players: options.teams ? teamTable(setup.players) : setup.players,
        options: options.board === "custom" ? { ...options, jumps } : options,
      }),
    );
  }

  function field(name: string) {
    const value = setup.options[name] as OptionValue;
    const shared = { label: optionName(name), onChange: (chosen: OptionValue) => choose(name, chosen) };
    if (typeof value === "boolean") {
      return <Switch key={name} {...shared} value={value} hint={ruleSentence(name, true)} />;
    }
    return (
      <div key={name} class="field">
        <Choice
          {...shared}
          value={value}
          values={info.options[name]?.[houseRules ? "values" : "public"] ?? []}
          name={(each) => valueName(name, each)}
          hint={ruleSentence(name, value, { teams: setup.options.teams ?? false })}
        />
        {value === "custom" && <EditorLink setup={setup} />}
      </div>
    );
  }

  return (
    <div class="stack">
      {!fixedSize && (
        <Choice
          label={t("players")}
          values={tableSizes(setup.game, houseRules)}
          name={String}
          value={setup.players}
          onChange={(players) => onChange(consistent({ ...setup, players }))}
        />
      )}
      {common.map(field)}
      {children}
      {houseRules && (
        <details class="house-rules" open={startsOpen}>
          <summary>
            <span class="field-label">{t("house_rules")}</span>
            {inUse > 0 && <span class="chip">{t("in_use", { count: inUse })}</span>}
            <Icon name="next" />
          </summary>
          <div class="stack">{house.map(field)}</div>
        </details>
      )}
    </div>
  );
}

function EditorLink({ setup }: { setup: Setup }) {
  const jumps = jumpsOf(setup.options) ?? [];
  const query = new URLSearchParams({
    jumps: writeJumps(jumps),
    overshoot: String(setup.options.overshoot),
    back: address.value,
  });
  return (
    <Button icon="edit" href={`#/editor?${query}`}>
      {t(jumps.length ? "edit_board" : "draw_board")}
    </Button>
  );
}
