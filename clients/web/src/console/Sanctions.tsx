/** The buttons that act on a player. Their dialogs outlive them, since an action may take its report off the screen. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { formatNumber } from "../i18n";
import { Button, Choice } from "../ui";
import { ActionDialog } from "./ActionDialog";
import { staffAction } from "./staff";
import { t } from "./text";

interface Target {
  id: string;
  name: string;
}

const DAYS = [1, 7, 30, 0];

const asked = signal<{ kind: "rename" | "suspend"; player: Target } | null>(null);

function onClose(): void {
  asked.value = null;
}

export function SanctionButtons({ player, suspendable = true }: { player: Target; suspendable?: boolean }) {
  const ask = (kind: "rename" | "suspend") => () => {
    asked.value = { kind, player };
  };
  return (
    <>
      <Button onClick={ask("rename")}>{t("rename")}</Button>
      {suspendable && (
        <Button kind="danger" onClick={ask("suspend")}>
          {t("suspend")}
        </Button>
      )}
    </>
  );
}

export function SanctionDialog() {
  useEffect(() => onClose, []);
  if (!asked.value) return null;
  const { kind, player } = asked.value;
  return kind === "rename" ? <Rename {...player} /> : <Suspend {...player} />;
}

function Rename({ id, name }: Target) {
  return (
    <ActionDialog
      title={t("rename.title", { name })}
      label={t("rename.label")}
      hint={t("rename.hint")}
      optional
      action={t("rename")}
      done={t("outcome.renamed")}
      run={(text) => staffAction("POST", `players/${id}/name`, { name: text || null })}
      onClose={onClose}
    />
  );
}

function Suspend({ id, name }: Target) {
  const [days, setDays] = useState(1);
  return (
    <ActionDialog
      title={t("suspend.title", { name })}
      label={t("reason")}
      hint={t("suspend.hint")}
      action={t("suspend")}
      done={t("outcome.suspended")}
      run={(reason) => staffAction("PUT", `players/${id}/suspension`, { reason, hours: days * 24 || null })}
      onClose={onClose}
    >
      <Choice
        label={t("suspend.length")}
        values={DAYS}
        value={days}
        onChange={setDays}
        name={(each) =>
          each ? formatNumber(each, { style: "unit", unit: "day", unitDisplay: "long" }) : t("until_lifted")
        }
      />
    </ActionDialog>
  );
}
