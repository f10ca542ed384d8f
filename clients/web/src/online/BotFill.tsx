import { useState } from "preact/hooks";
import { gameInfo } from "../app/games";
import { t as common } from "../app/text";
import type { GameName, Level } from "../protocol";
import { Button, Failure } from "../ui";
import { useRequest } from "./request";
import { socket } from "./session";
import { t } from "./text";

/** Starts now, with computer players in the free seats. */
export function BotFill({ game, queued }: { game: GameName; queued?: boolean }) {
  const levels = gameInfo(game).levels as Level[];
  const [level, setLevel] = useState<Level>("medium");

  const request = useRequest(queued ? "snapshot" : "update");
  const start = () => request.send({ type: "fill", level: levels.length ? level : undefined });
  return (
    <div class="bot-fill">
      {levels.length > 0 && (
        <select
          class="input"
          aria-label={t("bot_level")}
          value={level}
          onChange={(event) => setLevel(event.currentTarget.value as Level)}
        >
          {levels.map((each) => (
            <option key={each} value={each}>
              {common(`level.${each}`)}
            </option>
          ))}
        </select>
      )}
      <Button icon="bot" busy={request.waiting} disabled={socket.status.value !== "open"} onClick={start}>
        {t("start_with_bots")}
      </Button>
      <Failure text={request.failure} />
    </div>
  );
}
