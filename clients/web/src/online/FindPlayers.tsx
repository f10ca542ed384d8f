import { defaultOptions, gameInfo } from "../app/games";
import { usePolled } from "../app/polling";
import type { ScreenProps } from "../app/router";
import { Slot } from "../app/slots";
import type { GameName, QueueInfo } from "../protocol";
import { OptionsForm, SetupPage, StartBar, setupQuery, UsualLength, useSetup } from "../setup";
import { changedOptions } from "../setup/choices";
import { ruleTags } from "../setup/words";
import { RatedNote } from "../skill/RatedNote";
import { Button, Switch } from "../ui";
import { Ready } from "./Ready";
import { t } from "./text";

export default function FindPlayers({ params, query }: ScreenProps) {
  const game = params.game as GameName;
  const [setup, setSetup, keep] = useSetup("queue", game, false, query);
  const queues = usePolled<{ queues: QueueInfo[] }>("queues", 5000).data?.queues;
  const same = queues?.find((queue) => queue.game === game && setupQuery(queue) === setupQuery(setup));
  const { quick } = gameInfo(game);
  return (
    <SetupPage setup={setup} way="play">
      <OptionsForm setup={setup} onChange={setSetup}>
        {quick && (
          <Switch
            label={t("queue.quick")}
            hint={ruleTags({ ...setup, options: quick }).join(" · ")}
            value={changedOptions(setup).some(([name]) => name in quick)}
            onChange={(on) => setSetup({ ...setup, options: { ...defaultOptions(game), ...(on && quick) } })}
          />
        )}
      </OptionsForm>
      <UsualLength setup={setup} />
      <Ready>
        <Slot name="identity" />
        <StartBar>
          <Button
            kind="primary"
            big
            icon="globe"
            href={`#/queue/${game}?${setupQuery(setup)}`}
            onClick={keep}
          >
            {t("find_players")}
          </Button>
        </StartBar>
        {same && <p class="soft small centre">{t("waiting_here", { count: same.waiting })}</p>}
        {game === "ludo" && <RatedNote />}
      </Ready>
    </SetupPage>
  );
}
