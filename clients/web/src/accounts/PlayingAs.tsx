import { useState } from "preact/hooks";
import { playerName } from "../i18n/names";
import { Icon, IconButton } from "../ui";
import { me } from "./account";
import { Rename } from "./Rename";
import { t } from "./text";

export default function PlayingAs() {
  const [editing, setEditing] = useState(false);
  const name = me.value?.name;
  return (
    <div class="playing-as">
      {name && (
        <>
          <Icon name="person" />
          <span class="soft">{t("playing_as")}</span>
          <bdi class="name">{playerName(name)}</bdi>
          <IconButton icon="edit" label={t("rename")} onClick={() => setEditing(true)} />
        </>
      )}
      {editing && <Rename onClose={() => setEditing(false)} />}
    </div>
  );
}
