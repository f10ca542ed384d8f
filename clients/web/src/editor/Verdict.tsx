/** What the engine says of a draft: how long it plays, or why it cannot be played. */

import { useEffect, useState } from "preact/hooks";
import { t as common } from "../app/text";
import { formatNumber } from "../i18n";
import { boardOdds } from "../offline/engine";
import type { BoardOdds } from "../offline/engine/calls";
import type { Jump } from "../protocol";
import { boardWarning, refusalText } from "../setup/boardFaults";
import { Button, Icon } from "../ui";
import { type Draft, draftQuery } from "./draft";
import { t } from "./text";

interface Judged {
  /** The last answer, which stays up while the next is awaited so that nothing flickers. */
  answer: BoardOdds | "unreachable" | null;
  /** Why the board cannot be played, or had better not be. */
  objection: string;
  current: boolean;
  retry: () => void;
}

export function useVerdict(draft: Draft): Judged {
  const asked = draftQuery(draft);
  const [heard, setHeard] = useState<{ asked: string; jumps?: Jump[]; answer: Judged["answer"] }>({
    asked: "",
    answer: null,
  });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    boardOdds(draft.jumps, draft.overshoot)
      .catch(() => "unreachable" as const)
      .then((answer) => wanted && setHeard({ asked, jumps: draft.jumps, answer }));
    return () => {
      wanted = false;
    };
  }, [asked, attempt]);
  const { fault, odds } = (heard.answer !== "unreachable" && heard.answer) || {};
  const objection = fault
    ? refusalText({ message: fault.message, reason: fault })
    : boardWarning(heard.jumps, odds?.expected_turns);
  return {
    answer: heard.answer,
    objection,
    current: heard.asked === asked,
    retry: () => setAttempt(attempt + 1),
  };
}

const turns = (count: number) => formatNumber(count, { maximumFractionDigits: count < 1000 ? 1 : 0 });

export function Verdict({ answer, current, retry, objection }: Judged) {
  const { fault, odds } = (answer !== "unreachable" && answer) || {};
  return (
    <div
      class={fault || answer === "unreachable" ? "editor-verdict refused" : "editor-verdict"}
      role="status"
      aria-busy={!current}
    >
      <Icon name={objection || answer === "unreachable" ? "alert" : "clock"} />
      <div>
        {!answer && <p>{t("measuring")}</p>}
        {answer === "unreachable" && <p>{t("no_engine")}</p>}
        {fault && (
          <>
            <strong>{t("refused")}</strong>
            <p>{objection}</p>
          </>
        )}
        {odds && (
          <>
            <strong>{t("length", { turns: turns(odds.expected_turns) })}</strong>
            {objection && <p class="editor-warning">{objection}</p>}
            <p>{t("spread", { spread: turns(odds.standard_deviation), fewest: odds.fewest_turns })}</p>
          </>
        )}
      </div>
      {answer === "unreachable" && <Button onClick={retry}>{common("retry")}</Button>}
    </div>
  );
}
