import { t as common } from "../app/text";
import { CodeForm } from "../home/CodeForm";
import { t as online } from "../online/text";
import { Empty, Loading, Page } from "../ui";
import { tracker } from "./current";
import { t } from "./text";
import { isUnknown } from "./tracker";
import { explain } from "./words";

export function Off() {
  return (
    <Page title={common("tournaments")}>
      <Empty icon="trophy" title={t("off")} text={t("error.database_off")} />
    </Page>
  );
}

/** In place of a tournament that has not been read, or whose game this page cannot draw. */
export function Missing({ code }: { code: string }) {
  const error = tracker.error.value;
  if (error?.code === "database_off") return <Off />;
  return (
    <Page title={t("tournament")}>
      {tracker.tournament.value?.code === code ? (
        <Empty icon="flag" title={online("lost.unknown_game")} text={online("lost.unknown_game.text")} />
      ) : !error ? (
        <Loading />
      ) : isUnknown(error) ? (
        <Empty icon="key" title={t("unknown")} text={t("unknown.text", { code })}>
          <CodeForm />
        </Empty>
      ) : (
        <Empty icon="offline" title={online("link.down")} text={explain(error)} />
      )}
    </Page>
  );
}
