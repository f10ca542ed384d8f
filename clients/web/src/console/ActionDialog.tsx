import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { notify } from "../app/notices";
import { LONGEST_TEXT } from "../safety/ReportPlayer";
import { explain } from "../safety/words";
import { Button, Dialog, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";

interface Props {
  title: string;
  /** Names the one line of text that the action takes. */
  label: string;
  hint: string;
  optional?: boolean;
  action: string;
  /** Said once it has worked. */
  done: string;
  run: (text: string) => Promise<unknown>;
  onClose: () => void;
  children?: ComponentChildren;
}

export function ActionDialog({ title, label, hint, optional, action, done, run, onClose, children }: Props) {
  const [text, setText] = useState("");
  const { running, failure, onSubmit } = useAttempt(explain);

  async function goAhead(): Promise<void> {
    await run(text.trim());
    onClose();
    notify(done);
  }

  return (
    <Dialog title={title} onClose={running ? undefined : onClose}>
      <form class="stack" onSubmit={onSubmit(goAhead)}>
        <label class="field">
          <span class="field-label">{label}</span>
          <input
            class="input"
            dir="auto"
            autofocus
            required={!optional}
            maxLength={LONGEST_TEXT}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        {children}
        <p class="soft small">{hint}</p>
        <Failure text={failure} />
        <Button kind={optional ? "primary" : "danger"} submit busy={running}>
          {action}
        </Button>
      </form>
    </Dialog>
  );
}
