import type { ComponentChildren } from "preact";
import { t as common } from "../app/text";
import { Button, Dialog, Failure } from "../ui";
import { useAttempt } from "./attempt";

interface ConfirmProps {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  danger?: boolean;
  run: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks before a step that cannot be undone. It stays open, with the reason, if the step fails. */
export function Confirm({ title, action, danger, run, onClose, children }: ConfirmProps) {
  const { failure, attempt } = useAttempt();
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <Failure text={failure} />
      <div class="even">
        <Button onClick={onClose}>{common("cancel")}</Button>
        <Button kind={danger ? "danger" : "primary"} onClick={() => attempt(() => run().then(onClose))}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
