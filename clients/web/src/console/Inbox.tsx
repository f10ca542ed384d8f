import { notify } from "../app/notices";
import { replaceQuery } from "../app/router";
import type { Cause } from "../safety/ReportPlayer";
import { t as safety } from "../safety/text";
import { explain } from "../safety/words";
import { Button, Failure, Switch } from "../ui";
import { useAttempt } from "../ui/attempt";
import { MatchLink, Older, PlayerLink, queryOf, Rows, When } from "./parts";
import { SanctionButtons } from "./Sanctions";
import type { SectionProps } from "./section";
import { FromStaff, staffAction } from "./staff";
import { t } from "./text";

interface Report {
  id: number;
  at: number;
  player: string;
  name: string;
  match: string;
  cause: Cause;
  note: string;
  outcome: "open" | "dismissed" | "renamed" | "suspended";
  reporter: string | null;
  reporter_name: string | null;
}

export function Inbox({ query }: SectionProps) {
  const closed = query.has("closed");
  return (
    <>
      <Switch
        label={t("reports.closed")}
        value={closed}
        onChange={(all) => replaceQuery("/console/reports", all ? "closed=1" : "")}
      />
      <Reports closed={closed} player={query.get("player")} before={query.get("before")} />
    </>
  );
}

/** It is not polled, so that no report slides under a finger that was aimed at another. */
export function Reports(props: { closed: boolean; player: string | null; before?: string | null }) {
  const values = { ...props, closed: Number(props.closed) };
  return (
    <FromStaff<{ reports: Report[]; next: number | null }> path={`reports${queryOf(values)}`}>
      {({ reports, next }) => (
        <>
          <Rows empty={t("reports.none")}>
            {reports.map((report) => (
              <ReportRow key={report.id} {...report} />
            ))}
          </Rows>
          <Older section="reports" values={values} next={next} />
        </>
      )}
    </FromStaff>
  );
}

function ReportRow({ id, at, player, name, match, cause, note, outcome, reporter, reporter_name }: Report) {
  const { running, failure, attempt } = useAttempt(explain);

  async function dismiss(event: MouseEvent): Promise<void> {
    // The second half of a double click would land on the report that moves up.
    if (event.detail > 1) return;
    await staffAction("POST", `reports/${id}/dismiss`);
    notify(t("outcome.dismissed"));
  }

  return (
    <li>
      <div class="console-facts">
        <div class="row">
          <PlayerLink id={player} name={name} />
          <span class="chip">{safety(`cause.${cause}`)}</span>
          {outcome !== "open" && <span class="chip good">{t(`outcome.${outcome}`)}</span>}
        </div>
        {note && (
          <blockquote class="said" dir="auto">
            {note}
          </blockquote>
        )}
        <div class="row small">
          <span>
            {t("reports.from")} <PlayerLink id={reporter} name={reporter_name} />
          </span>
          <MatchLink id={match} />
          <When at={at} />
        </div>
        <Failure text={failure} />
      </div>
      {outcome === "open" && (
        <div class="console-actions">
          <Button busy={running} onClick={(event) => attempt(() => dismiss(event))}>
            {t("dismiss")}
          </Button>
          <SanctionButtons player={{ id: player, name }} />
        </div>
      )}
    </li>
  );
}
