import { useState } from "preact/hooks";
import { ActionDialog } from "../console/ActionDialog";
import { Rows } from "../console/parts";
import { FromStaff, staffAction } from "../console/staff";
import { formatNumber } from "../i18n";
import type { NewSiteInvitation, SiteInvitation, SiteInvitations } from "../protocol";
import { explain, formatMoment } from "../safety/words";
import { Button, Choice, copyText } from "../ui";
import { Confirm } from "../ui/Confirm";
import { t } from "./text";

export function Invitations() {
  const [making, setMaking] = useState(false);
  const [places, setPlaces] = useState(40);
  const [made, setMade] = useState<NewSiteInvitation | null>(null);
  const [ending, setEnding] = useState<SiteInvitation | null>(null);
  return (
    <section class="stack site-control" aria-label={t("invitations")}>
      <div class="row spread">
        <h2>{t("invitations")}</h2>
        <Button icon="plus" onClick={() => setMaking(true)}>
          {t("invitations.make")}
        </Button>
      </div>
      {made && (
        <div class="card stack" role="status">
          <strong dir="ltr">{made.code}</strong>
          <p class="soft small">{t("invitations.once")}</p>
          <Button
            icon="copy"
            onClick={() => copyText(new URL(`#/invitation/${made.code}`, location.href).href)}
          >
            {t("invitations.copy")}
          </Button>
        </div>
      )}
      <FromStaff<SiteInvitations> path="site/invitations" every={10_000}>
        {({ invitations }) => (
          <Rows empty={t("invitations.none")}>
            {invitations.map((each) => (
              <li key={each.id}>
                <div class="console-facts">
                  <strong dir="auto">{each.label || each.id}</strong>
                  <p class="soft small">
                    {t("invitations.used", { used: each.used, places: each.places })} ·{" "}
                    {t("notice.until", { time: formatMoment(each.expires) })}
                  </p>
                </div>
                <Button onClick={() => setEnding(each)}>{t("invitations.withdraw")}</Button>
              </li>
            ))}
          </Rows>
        )}
      </FromStaff>
      {making && (
        <ActionDialog
          title={t("invitations.make")}
          label={t("invitations.label")}
          hint={t("invitations.hint")}
          optional
          action={t("invitations.make")}
          done={t("saved")}
          run={async (label) =>
            setMade(await staffAction<NewSiteInvitation>("POST", "site/invitations", { label, places }))
          }
          onClose={() => setMaking(false)}
        >
          <Choice
            label={t("invitations.places")}
            values={[1, 10, 40, 500]}
            value={places}
            onChange={setPlaces}
            name={(each) => formatNumber(each)}
          />
        </ActionDialog>
      )}
      {ending && (
        <Confirm
          title={t("invitations.withdraw")}
          action={t("invitations.withdraw")}
          danger
          explain={explain}
          run={() => staffAction("DELETE", `site/invitations/${ending.id}`).then(() => setMade(null))}
          onClose={() => setEnding(null)}
        >
          <p>{t("invitations.stay")}</p>
        </Confirm>
      )}
    </section>
  );
}
