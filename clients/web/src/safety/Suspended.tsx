import { Pending, useLoaded } from "../accounts/loaded";
import { ReportButton } from "../accounts/ReportButton";
import { t as common } from "../app/text";
import { Button, Empty, Page } from "../ui";
import { readStanding, standing } from "./standing";
import { t } from "./text";
import { formatMoment } from "./words";
import "./safety.css";

export default function Suspended() {
  const loaded = useLoaded(readStanding);
  const held = standing.value?.suspension;
  return (
    <Page title={t("account")}>
      {held ? (
        <section class="card stack suspension">
          <Empty
            icon="alert"
            title={t("suspended")}
            text={held.until ? t("suspended.until", { time: formatMoment(held.until) }) : t("suspended.open")}
          />
          <figure>
            <figcaption class="soft small">{t("suspended.reason")}</figcaption>
            <blockquote class="said" dir="auto">
              {held.reason}
            </blockquote>
          </figure>
          <p class="soft">{t("suspended.meanwhile")}</p>
          <div class="row centred">
            <Button kind="primary" icon="phone" href="#/offline">
              {common("way.offline")}
            </Button>
            <ReportButton />
          </div>
        </section>
      ) : loaded.data === undefined ? (
        <Pending loaded={loaded} />
      ) : (
        <Empty icon="check" title={t("not_suspended")}>
          <Button kind="primary" icon="home" href="#/">
            {common("home")}
          </Button>
        </Empty>
      )}
    </Page>
  );
}
