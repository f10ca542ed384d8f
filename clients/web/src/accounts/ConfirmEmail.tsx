import { useState } from "preact/hooks";
import { api } from "../app/api";
import type { ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { playerName } from "../i18n/names";
import { Button, Empty, Failure, Page } from "../ui";
import { me, refreshQuietly } from "./account";
import { useAttempt } from "./attempt";
import { t } from "./text";
import "./screens.css";

/** Where the link in a confirmation mail leads, in whichever browser opens it. */
export default function ConfirmEmail({ query }: ScreenProps) {
  const [linked, setLinked] = useState<{ name: string; email: string } | null>(null);
  const { running, failure, attempt } = useAttempt();

  async function confirm(): Promise<void> {
    setLinked(await api("me/email/confirm", { body: { key: query.get("key") ?? "" } }));
    refreshQuietly();
  }

  const here = me.value?.email === linked?.email;
  return (
    <Page title={t("link.title")}>
      <section class="card stack anywhere">
        {linked ? (
          <Empty
            icon="shield"
            title={t("link.done")}
            text={t("link.done.text", { ...linked, name: playerName(linked.name) })}
          >
            <Button kind="primary" href={here ? "#/profile" : "#/"}>
              {here ? common("profile") : common("home")}
            </Button>
          </Empty>
        ) : (
          <Empty icon="key" title={t("link.question")} text={t("link.question.text")}>
            <Button kind="primary" big busy={running} onClick={() => attempt(confirm)}>
              {t("link.confirm")}
            </Button>
          </Empty>
        )}
        <Failure text={failure} />
      </section>
    </Page>
  );
}
