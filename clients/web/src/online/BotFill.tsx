import { useState } from "preact/hooks";
import { gameInfo } from "../app/games";
import { t as common } from "../app/text";
import type { GameName, Level } from "../protocol";
import { Button, Choice } from "../ui";
import { socket } from "./session";
import { t } from "./text";

/** Starts now, with computer players in the free seats. */
export function BotFill({ game }: { game: GameName }) {
  const levels = gameInfo(game).levels as Level[];
  const [level, setLevel] = useState<Level>("medium");
  return (
    <>
      {levels.length > 0 && (
        <Choice
          label={t("bot_level")}
          values={levels}
          name={(each) => common(`level.${each}`)}
          value={level}
          onChange={setLevel}
        />
      )}
      <Button
        icon="bot"
        disabled={socket.status.value !== "open"}
        onClick={() => socket.send({ type: "fill", level: levels.length ? level : undefined })}
      >
        {t("start_with_bots")}
      </Button>
    </>
  );
}
