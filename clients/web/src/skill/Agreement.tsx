import { PlayerLink, Rows } from "../console/parts";
import { FromStaff } from "../console/staff";
import { formatPercent } from "../i18n";
import { t } from "./text";

interface Suspect {
  id: string;
  name: string;
  matches: number;
  choices: number;
  agreed: number;
  suspended: boolean;
}

export function Agreement() {
  return (
    <>
      <p class="soft">{t("agreement.about")}</p>
      <FromStaff<{ players: Suspect[] }> path="agreement">
        {({ players }) => (
          <Rows empty={t("agreement.none")}>
            {players.map(({ id, name, matches, choices, agreed, suspended }) => (
              <li key={id}>
                <div class="console-facts">
                  <div class="row">
                    <PlayerLink id={id} name={name} />
                    <span class="chip">{formatPercent(agreed / choices)}</span>
                    {suspended && <span class="chip">{t("agreement.suspended")}</span>}
                  </div>
                  <p class="soft small">{t("agreement.counts", { agreed, choices, matches })}</p>
                </div>
              </li>
            ))}
          </Rows>
        )}
      </FromStaff>
    </>
  );
}
