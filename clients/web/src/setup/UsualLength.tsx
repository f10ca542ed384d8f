import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import type { Setup } from "../protocol";
import { Icon } from "../ui";
import { boardWarning, refusalText } from "./boardFaults";
import { jumpsOf } from "./choices";
import { t } from "./text";
import "./setup.css";

/** A guess at a relaxed table: the tap, the tumble and the walk. */
const SECONDS_A_ROLL = 4;

async function askServer({ game, players, options }: Setup): Promise<number> {
  return (await api<{ rolls: number }>("length", { body: { game, players, options } })).rolls;
}

interface UsualLengthProps {
  setup: Setup;
  /** Gives the mean number of rolls, or rejects with the code `bad_options` and the reason. */
  rolls?: (setup: Setup) => Promise<number>;
}

/** How long such a match usually takes, or why it cannot be played. */
export function UsualLength({ setup, rolls = askServer }: UsualLengthProps) {
  const [answer, setAnswer] = useState<{ rolls?: number; fault?: Error }>({});
  useEffect(() => {
    let wanted = true;
    rolls(setup).then(
      (count) => wanted && setAnswer({ rolls: count }),
      (error) => wanted && setAnswer(error.code === "bad_options" ? { fault: error } : {}),
    );
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(setup)]);

  const warning = answer.fault
    ? refusalText(answer.fault)
    : boardWarning(jumpsOf(setup.options), answer.rolls);
  return (
    <p class={warning ? "usual-length bad" : "usual-length soft"} role="status">
      {(warning || answer.rolls !== undefined) && <Icon name={warning ? "alert" : "clock"} />}
      {warning}{" "}
      {answer.rolls !== undefined &&
        t("usual_length", {
          count: Math.max(1, Math.round((answer.rolls * SECONDS_A_ROLL) / 60)),
          rolls: Math.round(answer.rolls),
        })}
    </p>
  );
}
