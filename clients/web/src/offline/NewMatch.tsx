import "./offline.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { gameInfo } from "../app/games";
import { navigate, type ScreenProps } from "../app/router";
import { askToPersist } from "../app/storage";
import { CoachSwitch, wantsCoach } from "../coach/CoachSwitch";
import type { GameName } from "../protocol";
import { OptionsForm, SetupPage, StartBar, UsualLength, useSetup } from "../setup";
import { refusalText } from "../setup/boardFaults";
import { Button, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { Confirm } from "../ui/Confirm";
import { backUp, recovered } from "./backup";
import { CopyStatus } from "./CopyStatus";
import { EngineError, usualRolls } from "./engine";
import { chosenSeats, nameFault, seatComputers } from "./lineup";
import { Records } from "./Records";
import { ResumeCard } from "./ResumeCard";
import { Seats } from "./Seats";
import { atStake, seatPlayers } from "./saved";
import { t } from "./text";

function explain(error: unknown): string {
  const refused = error instanceof EngineError && error.code === "bad_options";
  return refused ? refusalText(error) : t("halt.engine_missing.text");
}

export default function NewMatch({ params, query }: ScreenProps) {
  const [setup, setSetup, keep] = useSetup("offline", params.game as GameName, true, query);
  const { running, failure, attempt } = useAttempt(explain);
  const [ending, setEnding] = useState<ReturnType<typeof atStake>>(null);
  useLayoutEffect(() => {
    if (query.get("against") === "computer") seatComputers();
  }, [query]);
  const hasChoices = gameInfo(setup.game).levels.length > 0;
  const badName = nameFault(setup.players);

  function begin(): void {
    keep();
    askToPersist();
    seatPlayers(setup, chosenSeats(setup), 1, undefined, hasChoices && wantsCoach.peek());
    // At once, so that localStorage never reaches the disk with this match and no revision.
    backUp();
    navigate("/offline");
  }

  /** The saved match is given up only for one that the engine has accepted. */
  async function start(): Promise<void> {
    const asked = location.hash;
    await Promise.all([usualRolls(setup), recovered]);
    if (location.hash !== asked) return;
    const stake = atStake();
    if (stake) setEnding(stake);
    else begin();
  }

  return (
    <SetupPage setup={setup} way="offline">
      <ResumeCard />
      <OptionsForm setup={setup} onChange={setSetup} houseRules>
        <Seats setup={setup} />
        {hasChoices && <CoachSwitch />}
      </OptionsForm>
      <UsualLength setup={setup} rolls={usualRolls} onChange={setSetup} />
      <StartBar>
        <Failure text={badName || failure} />
        <Button
          kind="primary"
          big
          icon="play"
          busy={running}
          disabled={!!badName}
          onClick={() => attempt(start)}
        >
          {t(running ? "starting" : "start")}
        </Button>
      </StartBar>
      <CopyStatus />
      <Records game={setup.game} />
      {ending && (
        <Confirm
          title={t(`replace.${ending}`)}
          action={t("replace.confirm")}
          danger
          run={begin}
          onClose={() => setEnding(null)}
        >
          <p>{t(`replace.${ending}.text`)}</p>
          <ResumeCard />
        </Confirm>
      )}
    </SetupPage>
  );
}
