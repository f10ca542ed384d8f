import { useLayoutEffect } from "preact/hooks";
import { GAME_NAMES } from "../app/games";
import { goBack, navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { MiniBoard } from "../boards/MiniBoard";
import type { GameName } from "../protocol";
import { OptionsForm, StartBar, UsualLength, useSetup } from "../setup";
import { timerName } from "../setup/words";
import { UsualVisits } from "../slow/UsualVisits";
import { Button, Choice, Page } from "../ui";
import { game, isSlow, LIVE_TIMERS, SLOW_TIMERS, timer } from "./terms";
import { t } from "./text";

/** The terms of the player's challenges. Each choice is kept as it is made. */
export default function Rules({ params, query }: ScreenProps) {
  const [setup, setSetup, keep] = useSetup("challenge", params.game as GameName, true, query);
  const slow = isSlow(timer.value);
  const Length = slow ? UsualVisits : UsualLength;
  const setTimer = (seconds: number) => {
    timer.value = seconds;
  };
  useLayoutEffect(() => {
    game.value = setup.game;
    keep();
  }, [setup]);

  return (
    <Page title={t("your_rules")} back="#/friends" wide>
      <div class="setup">
        <div class="setup-preview baize">
          <MiniBoard setup={setup} />
        </div>
        <div class="card stack">
          <Choice
            label={t("game")}
            values={GAME_NAMES}
            name={(each) => common(`game.${each}`)}
            value={setup.game}
            onChange={(each) => navigate(`/friends/rules/${each}`, { replace: true })}
          />
          <Choice
            label={t("pace")}
            values={[false, true]}
            name={(each) => t(each ? "pace.slow" : "pace.live")}
            hint={t(slow ? "pace.slow.text" : "pace.live.text")}
            value={slow}
            onChange={(each) => setTimer((each ? SLOW_TIMERS : LIVE_TIMERS)[1] as number)}
          />
          <Choice
            label={t("timer")}
            values={slow ? SLOW_TIMERS : LIVE_TIMERS}
            name={timerName}
            value={timer.value}
            onChange={setTimer}
          />
          <OptionsForm setup={setup} onChange={setSetup} houseRules fixedSize />
          <Length setup={setup} onChange={setSetup} />
          <StartBar>
            <Button kind="primary" big icon="check" onClick={() => goBack("/friends")}>
              {t("done")}
            </Button>
          </StartBar>
        </div>
      </div>
    </Page>
  );
}
