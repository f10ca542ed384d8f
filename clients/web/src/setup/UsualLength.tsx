import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import { formatList } from "../i18n";
import type { Setup } from "../protocol";
import { Button, Icon } from "../ui";
import { boardWarning, refusalText } from "./boardFaults";
import { jumpsOf } from "./choices";
import { minutesFor, type QuickGame, quickGame } from "./quickGame";
import { t } from "./text";
import { ruleTags } from "./words";
import "./setup.css";

async function askServer({ game, players, options }: Setup): Promise<number> {
  return (await api<{ rolls: number }>("length", { body: { game, players, options } })).rolls;
}

interface UsualLengthProps {
  setup: Setup;
  /** Gives the mean number of rolls, or rejects with the code `bad_options` and the reason. */
  rolls?: (setup: Setup) => Promise<number>;
  /** Where house rules may be chosen: offers a quick game in place of a long one. */
  onChange?: (setup: Setup) => void;
}

/** How long such a match usually takes, or why it cannot be played. */
export function UsualLength({ setup, rolls = askServer, onChange }: UsualLengthProps) {
  const [answer, setAnswer] = useState<{ rolls?: number; fault?: Error }>({});
  const [quick, setQuick] = useState<QuickGame | null>(null);
  useEffect(() => {
    let wanted = true;
    setQuick(null);
    rolls(setup).then(
      async (count) => {
        if (!wanted) return;
        setAnswer({ rolls: count });
        const shorter = onChange ? await quickGame(setup, count, rolls).catch(() => null) : null;
        if (wanted) setQuick(shorter);
      },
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
    <>
      <p class={warning ? "usual-length bad" : "usual-length soft"} role="status">
        {(warning || answer.rolls !== undefined) && <Icon name={warning ? "alert" : "clock"} />}
        {warning}{" "}
        {answer.rolls !== undefined &&
          t("usual_length", {
            count: minutesFor(answer.rolls),
            rolls: Math.round(answer.rolls),
          })}
      </p>
      {quick && (
        <Button icon="clock" class="quick-game" onClick={() => onChange?.(quick.setup)}>
          <span>
            {t("quick_game", { count: quick.minutes })}
            <small>{formatList(ruleTags(quick.setup).filter((tag) => !ruleTags(setup).includes(tag)))}</small>
          </span>
        </Button>
      )}
    </>
  );
}
