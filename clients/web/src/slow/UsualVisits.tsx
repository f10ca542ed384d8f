import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import { gameInfo } from "../app/games";
import type { Setup } from "../protocol";
import { refusalText } from "../setup/boardFaults";
import { ruleTags } from "../setup/words";
import { Button, Icon } from "../ui";
import { t } from "./text";

async function usualVisits({ game, players, options }: Setup): Promise<number> {
  const { visits } = await api<{ visits: number }>("length", { body: { game, players, options } });
  return Math.max(1, Math.round(visits));
}

/** How often each player must come back, with the quick game beside it; or why this cannot be played. */
export function UsualVisits({ setup, onChange }: { setup: Setup; onChange: (setup: Setup) => void }) {
  const [answer, setAnswer] = useState<{ usual?: number; quick?: number; fault?: Error }>({});
  const quick = { ...setup, options: { ...setup.options, ...gameInfo(setup.game).quick } };
  const changes = ruleTags(quick).filter((tag) => !ruleTags(setup).includes(tag));
  useEffect(() => {
    let wanted = true;
    Promise.all([usualVisits(setup), changes.length ? usualVisits(quick) : undefined]).then(
      ([usual, quick]) => wanted && setAnswer({ usual, quick }),
      (error) => wanted && setAnswer(error.code === "bad_options" ? { fault: error } : {}),
    );
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(setup)]);

  const { usual, fault } = answer;
  return (
    <>
      <p class={fault ? "usual-length bad" : "usual-length soft"} role="status">
        {(fault || usual) && <Icon name={fault ? "alert" : "repeat"} />}
        {fault ? refusalText(fault) : usual && t("visits", { count: usual })}
      </p>
      {answer.quick && changes.length > 0 && (
        <Button icon="clock" class="quick-game" onClick={() => onChange(quick)}>
          <span>
            {t("visits.quick", { count: answer.quick })}
            <small>{changes.join(" · ")}</small>
          </span>
        </Button>
      )}
    </>
  );
}
