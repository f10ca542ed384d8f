import { me } from "../accounts/account";
import { ApiError, api, token } from "../app/api";
import { navigate } from "../app/router";
import { playerName } from "../i18n/names";
import { t } from "../safety/text";
import { explain } from "../safety/words";
import { Button, Empty, Failure, Page } from "../ui";
import { useAttempt } from "../ui/attempt";

const explainLink = (error: unknown) =>
  error instanceof ApiError && error.status === 404 ? t("join.spent") : explain(error);

/** It asks first, so that neither a link's preview nor the wrong browser spends the link. */
export function Join({ linkKey }: { linkKey: string }) {
  const { running, failure, attempt } = useAttempt(explainLink);

  async function join(): Promise<void> {
    await api("me/staff", { body: { key: linkKey.replace(/[^0-9a-f]/g, "") }, authorised: true });
    navigate("/console", { replace: true });
  }

  return (
    <Page title={t("console")}>
      {token.value ? (
        <Empty
          icon="key"
          title={t("join")}
          text={t("join.text", { name: playerName(me.value?.name ?? "…") })}
        >
          <Button kind="primary" busy={running} onClick={() => attempt(join)}>
            {t("join")}
          </Button>
        </Empty>
      ) : (
        <Empty icon="person" title={t("join.no_account")} text={t("join.no_account.text")}>
          <Button kind="primary" href="#/profile">
            {t("account")}
          </Button>
        </Empty>
      )}
      <Failure text={failure} />
    </Page>
  );
}
