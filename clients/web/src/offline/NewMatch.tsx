import "./offline.css";
import { useState } from "preact/hooks";
import { navigate, type ScreenProps } from "../app/router";
import type { GameName } from "../protocol";
import { lastSetup, OptionsForm, SetupPage, UsualLength, withQuery } from "../setup";
import { Button, Dialog, Failure } from "../ui";
import { EngineError, usualRolls } from "./engine";
import { chosenSeats } from "./lineup";
import { Records } from "./Records";
import { ResumeCard } from "./ResumeCard";
import { Seats } from "./Seats";
import { seatPlayers, sitting } from "./saved";
import { t } from "./text";

/** A link that names other options starts the form afresh. */
export default function NewMatch(props: ScreenProps) {
  return <Form key={String(props.query)} {...props} />;
}

function Form({ params, query }: ScreenProps) {
  const last = lastSetup("offline", params.game as GameName, true);
  const [setup, setSetup] = useState(() => withQuery(last.read(), query, true));
  const [failure, setFailure] = useState("");
  const [stage, setStage] = useState<"choosing" | "checking" | "confirming">("choosing");

  function begin(): void {
    last.keep(setup);
    seatPlayers(setup, chosenSeats(setup.game, setup.players));
    navigate("/offline");
  }

  /** The saved match is given up only for one that the engine has accepted. */
  async function start(): Promise<void> {
    setStage("checking");
    setFailure("");
    try {
      await usualRolls(setup);
    } catch (error) {
      const refused = error instanceof EngineError && error.code === "bad_options";
      setFailure(refused ? error.message : t("halt.engine_missing.text"));
      setStage("choosing");
      return;
    }
    const saved = sitting.peek();
    if (saved?.decisions && !saved.ranks) setStage("confirming");
    else begin();
  }

  return (
    <SetupPage setup={setup} way="offline">
      <ResumeCard />
      <OptionsForm setup={setup} onChange={setSetup} houseRules>
        <Seats setup={setup} />
      </OptionsForm>
      <UsualLength setup={setup} rolls={usualRolls} />
      <Failure text={failure} />
      <Button kind="primary" big icon="play" onClick={() => stage === "choosing" && start()}>
        {t(stage === "checking" ? "starting" : "start")}
      </Button>
      <Records game={setup.game} />
      {stage === "confirming" && (
        <Dialog title={t("replace")} onClose={() => setStage("choosing")}>
          <p>{t("replace.text")}</p>
          <div class="stack">
            <Button href="#/offline">{t("replace.keep")}</Button>
            <Button kind="danger" onClick={begin}>
              {t("replace.confirm")}
            </Button>
          </div>
        </Dialog>
      )}
    </SetupPage>
  );
}
