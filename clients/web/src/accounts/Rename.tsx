import { useState } from "preact/hooks";
import { playerName } from "../i18n/names";
import { Button, Dialog, Failure } from "../ui";
import { change, me } from "./account";
import { useAttempt } from "./attempt";
import { t } from "./text";

export function Rename({ onClose }: { onClose: () => void }) {
  const shown = playerName(me.value?.name ?? "");
  const [name, setName] = useState(shown);
  const { running, failure, onSubmit } = useAttempt();

  async function save(): Promise<void> {
    // Saving the translation of a made-up name would fix it in this language for everyone.
    if (name !== shown) await change("PATCH", "", { name });
    onClose();
  }

  return (
    <Dialog title={t("rename")} onClose={running ? undefined : onClose}>
      <form class="stack" onSubmit={onSubmit(save)}>
        <label class="field">
          <span class="field-label">{t("name")}</span>
          <input
            class="input"
            dir="auto"
            autocomplete="nickname"
            autofocus
            value={name}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <p class="soft small">{t("name.hint")}</p>
        <Failure text={failure} />
        <Button kind="primary" submit busy={running}>
          {t("save")}
        </Button>
      </form>
    </Dialog>
  );
}
