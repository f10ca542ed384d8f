import { useState } from "preact/hooks";
import { ask } from "../online/request";
import type { ClientMessage } from "../protocol";
import { Button, Dialog, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { t } from "./text";

interface NameDialogProps {
  title: string;
  label: string;
  hint?: string;
  action: string;
  /** With it the name may also be cleared. */
  initial?: string;
  request: (name: string) => ClientMessage;
  onClose: () => void;
}

export function NameDialog({ title, label, hint, action, initial, request, onClose }: NameDialogProps) {
  const [name, setName] = useState(initial ?? "");
  const { running, failure, attempt } = useAttempt(String);

  function submit(event: Event): void {
    event.preventDefault();
    attempt(async () => {
      if (name.trim() !== initial) await ask(request(name), "update");
      onClose();
    });
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span class="field-label">{label}</span>
          <input
            class="input"
            dir="auto"
            autocomplete="off"
            autofocus
            required={initial === undefined}
            maxLength={32}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        {hint && <p class="soft small">{hint}</p>}
        <Failure text={failure} />
        <Button kind="primary" submit busy={running}>
          {action}
        </Button>
      </form>
    </Dialog>
  );
}

/** Seats someone who shares this device. */
export function AddPerson({ seat, onClose }: { seat?: number; onClose: () => void }) {
  return (
    <NameDialog
      title={t("add_person")}
      label={t("their_name")}
      hint={t("add_person.hint")}
      action={t("add")}
      request={(name) => ({ type: "add_seat", name, seat })}
      onClose={onClose}
    />
  );
}
