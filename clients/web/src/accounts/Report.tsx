import { signal } from "@preact/signals";
import { render } from "preact";
import { lastMatch } from "../app/activity";
import { notify } from "../app/notices";
import { address, pathOf } from "../app/router";
import { t as common } from "../app/text";
import { Button, Dialog, Failure } from "../ui";
import { useAttempt } from "./attempt";
import { fileReport, LONGEST_REPORT } from "./reports";
import { t } from "./text";

/** Outlives the dialog, so that closing it to take a turn loses no words. */
const draft = signal("");

/** The dialog has a root of its own, because the menu that holds the button may close under it. */
export function openReport(): void {
  // A second press may come while this file loads.
  if (document.querySelector(".report-text")) return;
  const root = document.body.appendChild(document.createElement("div"));
  const opened = pathOf(address.peek());
  // Back, or a match that starts, must not leave it over the next screen.
  const stop = address.subscribe((now) => pathOf(now) === opened || close());
  const close = () => {
    stop();
    render(null, root);
    root.remove();
  };
  render(<Report onClose={close} />, root);
}

function Report({ onClose }: { onClose: () => void }) {
  const { running, failure, onSubmit } = useAttempt();
  const match = lastMatch.value;

  async function send(): Promise<void> {
    const arrived = await fileReport(draft.value);
    draft.value = "";
    onClose();
    notify(t(arrived ? "report.sent" : "report.kept"));
  }

  return (
    <Dialog title={common("report")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(send)}>
        <label class="field">
          <span class="field-label">{t("report.what")}</span>
          <textarea
            class="input report-text"
            dir="auto"
            rows={5}
            maxLength={LONGEST_REPORT}
            autofocus
            value={draft.value}
            onInput={(event) => {
              draft.value = event.currentTarget.value;
            }}
          />
        </label>
        <p class="soft small">
          {t("report.attached", { version: __VERSION__ })} {match && t("report.match", { match })}
        </p>
        <Failure text={failure} />
        <Button kind="primary" submit busy={running} disabled={!draft.value.trim()}>
          {t("report.send")}
        </Button>
      </form>
    </Dialog>
  );
}
