import { playerName } from "../i18n/names";
import { muted } from "../table/muted";
import { Button, Failure } from "../ui";
import { useAttempt } from "../ui/attempt";
import { setBlocked, useBlocks } from "./blocks";
import { t } from "./text";
import { explain } from "./words";

/** On the settings screen, once there is someone to take off it. */
export default function BlockList() {
  const known = useBlocks();
  const { failure, attempt } = useAttempt(explain);
  const blocked = Array.isArray(known) ? known : [];
  const onlyMuted = muted.value.filter((id) => !blocked.some((each) => each.id === id));
  if (!blocked.length && !onlyMuted.length) return null;
  return (
    <section class="card stack">
      <h2>{t("list")}</h2>
      {blocked.length > 0 && (
        <ul class="plain-list people">
          {blocked.map(({ id, name }) => (
            <li key={id} class="person">
              <bdi class="name">{playerName(name)}</bdi>
              <Button
                label={t("unblock.name", { name: playerName(name) })}
                onClick={() => attempt(() => setBlocked(id, false))}
              >
                {t("unblock")}
              </Button>
            </li>
          ))}
        </ul>
      )}
      <Failure text={failure} />
      {onlyMuted.length > 0 && (
        <Button
          icon="sound"
          onClick={() => {
            muted.value = blocked.map(({ id }) => id);
          }}
        >
          {t("unmute_all", { count: onlyMuted.length })}
        </Button>
      )}
    </section>
  );
}
