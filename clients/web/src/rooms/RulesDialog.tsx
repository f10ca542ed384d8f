import { useState } from "preact/hooks";
import { t as common } from "../app/text";
import { ask } from "../online/request";
import { TimerChoice } from "../online/TimerChoice";
import type { GameName, Setup, State } from "../protocol";
import { OptionsForm, plainSetup, UsualLength } from "../setup";
import { Button, Choice, Dialog, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { t } from "./text";

const GAMES: GameName[] = ["snakes", "ludo"];

export function RulesDialog({ state, onClose }: { state: State; onClose: () => void }) {
  const current = { game: state.game, players: state.players, options: state.options };
  const [setup, setSetup] = useState<Setup>(current);
  const [seconds, setSeconds] = useState(state.turn_seconds);
  const { running, failure, attempt } = useAttempt(String);
  const people = state.seats.filter((seat) => seat && !seat.bot).length;
  const tooSmall = setup.players < people;

  async function save(): Promise<void> {
    const turn_seconds = seconds === state.turn_seconds ? undefined : seconds;
    await ask({ type: "set_rules", ...setup, turn_seconds }, "update");
    onClose();
  }

  return (
    <Dialog title={t("change_rules")} onClose={onClose}>
      <Choice
        label={t("game")}
        values={GAMES}
        name={(game) => common(`game.${game}`)}
        value={setup.game}
        onChange={(game) =>
          setSetup(game === state.game ? current : { ...plainSetup(game), players: setup.players })
        }
      />
      <OptionsForm key={setup.game} setup={setup} onChange={setSetup} houseRules>
        <TimerChoice value={seconds} onChange={setSeconds} />
      </OptionsForm>
      <UsualLength setup={setup} onChange={setSetup} />
      <Failure text={tooSmall ? t("too_small", { count: people }) : failure} />
      <Button kind="primary" big busy={running} disabled={tooSmall} onClick={() => attempt(save)}>
        {t("save")}
      </Button>
    </Dialog>
  );
}
