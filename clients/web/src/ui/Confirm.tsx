import type { ComponentChildren } from "preact";
import { announce } from "../app/announcements";
import { t } from "../app/text";
import { useAttempt } from "./attempt";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Failure } from "./Page";

export interface ConfirmProps {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  /** The words on the button that does not, if "Cancel" is unclear. */
  cancel?: string;
  danger?: boolean;
  /** May give a promise. The dialog closes once that is kept. */
  run: () => unknown;
  /** Puts what `run` threw into the player's words. */
  explain?: (error: unknown) => string;
  onClose: () => void;
  children?: ComponentChildren;
}

/**
 * Asks before a step that cannot be undone. A step under way cannot be called back, so nothing then offers to.
 * The dialog stays open, with the reason, if the step fails.
 */
export function Confirm({ title, action, cancel, danger, run, explain, onClose, children }: ConfirmProps) {
  const { running, failure, attempt } = useAttempt(explain ?? (() => t("trouble")));

  async function goAhead(): Promise<void> {
    const step = run();
    if (step instanceof Promise) announce(t("working"));
    await step;
    onClose();
  }

  return (
    <Dialog title={title} onClose={running ? undefined : onClose}>
      {children}
      <Failure text={failure} />
      <div class="even">
        {!running && <Button onClick={onClose}>{cancel ?? t("cancel")}</Button>}
        <Button kind={danger ? "danger" : "primary"} busy={running} onClick={() => attempt(goAhead)}>
          {running ? t("working") : action}
        </Button>
      </div>
    </Dialog>
  );
}
