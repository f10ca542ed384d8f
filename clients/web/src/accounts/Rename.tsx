import { useState } from "preact/hooks";
import { Button, Dialog, Failure } from "../ui";
import { change, me } from "./account";
import { useAttempt } from "./attempt";
import { t } from "./text";

export function Rename({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState(me.value?.name ?? "");
  const { failure, onSubmit } = useAttempt();

  async function save(): Promise<void> {
    const account = await change("PATCH", "", { name });
    const { player } = await import("../online/session");
    if (player.value) player.value = { ...player.value, name: account.name };
    onClose();
  }

  return (
    <Dialog title={t("rename")} onClose={onClose}>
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
        <Button kind="primary" submit>
          {t("save")}
        </Button>
      </form>
    </Dialog>
  );
}
