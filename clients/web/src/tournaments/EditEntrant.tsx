import { useState } from "preact/hooks";
import type { Entrant } from "../protocol";
import { Button, Dialog, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { Confirm } from "../ui/Confirm";
import { tracker } from "./current";
import { NameField } from "./NameField";
import { t } from "./text";
import { entrantName, explain } from "./words";

/** The organiser renames or removes one entrant. */
export function EditEntrant({ entrant, onClose }: { entrant: Entrant; onClose: () => void }) {
  const shown = entrantName(entrant.name);
  const [name, setName] = useState(shown);
  const [removing, setRemoving] = useState(false);
  const { running, failure, onSubmit } = useAttempt(explain);
  const path = `/entries/${entrant.id}`;

  async function save(): Promise<void> {
    if (name !== shown) await tracker.act(path, "PATCH", { name });
    onClose();
  }

  if (removing) {
    return (
      <Confirm
        title={t("remove.title", { name: shown })}
        action={t("remove")}
        danger
        run={() => tracker.act(path, "DELETE")}
        explain={explain}
        onClose={onClose}
      >
        <p>{t("remove.text")}</p>
      </Confirm>
    );
  }
  return (
    <Dialog title={t("edit", { name: shown })} onClose={running ? undefined : onClose}>
      <form class="stack" onSubmit={onSubmit(save)}>
        <NameField label={t("name")} value={name} onInput={setName} />
        <Failure text={failure} />
        <div class="even">
          <Button icon="close" onClick={() => setRemoving(true)}>
            {t("remove")}
          </Button>
          <Button kind="primary" submit busy={running}>
            {t("rename")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
