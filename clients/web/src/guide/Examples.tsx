import examples from "virtual:examples";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board, Die, describeEvent, offerOf, SeatBadge, Stage, StageDie, seatClass } from "../boards";
import type { GameEvent, GameName, Setup, State } from "../protocol";
import { Button, Choice } from "../ui";
import type { Key } from "./passages";
import { t } from "./text";

type Step = Pick<State, "positions" | "turn"> & { events: GameEvent[] };

export interface Example {
  setup: Setup;
  /** The opening position, then what the engine made of each roll or move. */
  steps: Step[];
}

export function Examples({ game }: { game: GameName }) {
  const names = Object.keys(examples).filter((name) => examples[name]?.setup.game === game);
  const [name = "", setName] = useState(names[0]);
  const example = examples[name];
  return (
    <>
      <Choice
        label={t("example")}
        values={names}
        value={name}
        name={(each) => t(`example.${each}` as Key)}
        onChange={setName}
      />
      {example && <Walk key={name} {...example} lead={`example.${name}.lead` as Key} />}
    </>
  );
}

function Walk({ setup, steps, lead }: Example & { lead: Key }) {
  const stage = useMemo(() => new Stage<Step>(), []);
  useEffect(() => () => stage.finish(), []);
  const [shown, setShown] = useState(0);
  const [first = "", second = ""] = [0, 1].map((seat) => t(seatClass(setup, seat) as Key));
  const { turn, events } = steps[shown] as Step;
  const last = shown === steps.length - 1;

  /** Always plays from the step before, so that it is plain what this one changes. */
  function show(index: number): void {
    const step = steps[index] as Step;
    stage.show(steps[index - 1] ?? step, null);
    stage.show(step, step.events);
    setShown(index);
  }

  function story(step: Step): string {
    if (!step.events.length) return t(lead, { first, second });
    const told = step.events.map((event) => describeEvent(setup, [first, second], event));
    if (step.turn?.moves) told.push(t("choice"));
    return told.join(" ");
  }

  return (
    <div class="walk">
      <div class="walk-board">
        <Board
          setup={setup}
          stage={stage}
          positions={steps[0]?.positions}
          turn={turn}
          preview={offerOf(turn)}
        />
        <p class="walk-caption" role="status">
          {story(steps[shown] as Step)}
        </p>
        <div class="row spread">
          <Button icon="back" label={t("previous")} onClick={() => show(Math.max(0, shown - 1))} />
          {events.length > 0 && <StageDie stage={stage} />}
          <Button kind="primary" icon={last ? "repeat" : "next"} onClick={() => show(last ? 0 : shown + 1)}>
            {t(last ? "again" : "next")}
          </Button>
        </div>
      </div>
      <ol class="walk-steps plain-list">
        {steps.map((step, index) => {
          const [cause] = step.events;
          return (
            <li key={index}>
              <button type="button" aria-current={index === shown && "step"} onClick={() => show(index)}>
                {cause && "seat" in cause && <SeatBadge setup={setup} seat={cause.seat} />}
                <span>{story(step)}</span>
                {cause?.type === "rolled" && <Die face={cause.die} />}
              </button>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
