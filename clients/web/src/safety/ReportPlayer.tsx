import { useState } from "preact/hooks";
import { api } from "../app/api";
import { notify } from "../app/notices";
import { Button, Choice, Dialog, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { t } from "./text";
import { explain } from "./words";

export const CAUSES = ["name", "stalling", "emotes", "cheating", "other"] as const;
export type Cause = (typeof CAUSES)[number];
export const LONGEST_TEXT = 500;

interface Props {
  match: string;
  player: string;
  name: string;
  onClose: () => void;
}

export function ReportPlayer({ match, player, name, onClose }: Props) {
  const [cause, setCause] = useState<Cause | null>(null);
  const [note, setNote] = useState("");
  const { running, failure, onSubmit } = useAttempt(explain);

  async function send(): Promise<void> {
    await api(`players/${player}/reports`, { body: { match, cause, note }, authorised: true });
    onClose();
    notify(t("report.sent"));
  }

  return (
    <Dialog title={t("report.name", { name })} onClose={running ? undefined : onClose}>
      <form class="stack" onSubmit={onSubmit(send)}>
        <Choice<Cause | null>
          label={t("report.cause")}
          values={CAUSES}
          value={cause}
          onChange={setCause}
          name={(each) => each && t(`cause.${each}`)}
        />
        <label class="field">
          <span class="field-label">{t("report.note")}</span>
          <textarea
            class="input"
            dir="auto"
            rows={2}
            maxLength={LONGEST_TEXT}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
        </label>
        <p class="soft small">{t("report.hint")}</p>
        <Failure text={failure} />
        <Button kind="primary" icon="flag" submit busy={running} disabled={!cause}>
          {t("report.send")}
        </Button>
      </form>
    </Dialog>
  );
}
