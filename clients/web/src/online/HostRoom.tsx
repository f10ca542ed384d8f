import type { ScreenProps } from "../app/router";
import { Slot } from "../app/slots";
import { storedChoice } from "../app/storage";
import type { GameName } from "../protocol";
import { OptionsForm, SetupPage, StartBar, UsualLength, useSetup } from "../setup";
import { Button, Failure } from "../ui";
import { Ready } from "./Ready";
import { useRequest } from "./request";
import { TIMERS, TimerChoice } from "./TimerChoice";
import { t } from "./text";

const timer = storedChoice("timer", TIMERS, 15);

export default function HostRoom({ params, query }: ScreenProps) {
  const [setup, setSetup, keep] = useSetup("room", params.game as GameName, true, query);
  const request = useRequest("snapshot");

  function create(): void {
    keep();
    // Two players have no places or partners to settle, so they start as soon as both are there.
    request.send({ type: "create", ...setup, turn_seconds: timer.value, lobby: setup.players > 2 });
  }

  return (
    <SetupPage setup={setup} way="host">
      <OptionsForm setup={setup} onChange={setSetup} houseRules>
        <TimerChoice
          value={timer.value}
          onChange={(seconds) => {
            timer.value = seconds;
          }}
        />
      </OptionsForm>
      <UsualLength setup={setup} onChange={setSetup} />
      <Ready>
        <Slot name="identity" />
        <StartBar>
          <Failure text={request.failure} />
          <Button kind="primary" big icon="people" disabled={request.waiting} onClick={create}>
            {t("create_room")}
          </Button>
        </StartBar>
      </Ready>
    </SetupPage>
  );
}
