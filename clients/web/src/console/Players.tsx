import { notify } from "../app/notices";
import { replaceQuery } from "../app/router";
import { formatNumber } from "../i18n";
import type { Suspension } from "../safety/standing";
import { explain, formatMoment } from "../safety/words";
import { Button, Failure, Switch } from "../ui";
import { useAttempt } from "../ui/attempt";
import { Reports } from "./Inbox";
import { Entries } from "./Log";
import { FoundMatches } from "./Matches";
import { PlayerLink, queryOf, Rows, Search } from "./parts";
import { SanctionButtons } from "./Sanctions";
import type { SectionProps } from "./section";
import { FromStaff, staffAction } from "./staff";
import { t } from "./text";

interface Player {
  id: string;
  name: string;
  public_name: string;
  created_at: number;
  staff: boolean;
  open_reports: number;
  blocked_by: number;
  suspension: Suspension | null;
}

export function Players({ query }: SectionProps) {
  const id = query.get("id");
  if (id) return <OnePlayer id={id} />;
  const values = { q: query.get("q"), suspended: query.get("suspended") };
  return (
    <>
      <Search section="players" label={t("players.search")} values={values} />
      <Switch
        label={t("players.suspended")}
        value={Boolean(values.suspended)}
        onChange={(only) =>
          replaceQuery("/console/players", queryOf({ ...values, suspended: Number(only) }).slice(1))
        }
      />
      <FromStaff<{ players: Player[] }> path={`players${queryOf(values)}`}>
        {({ players }) => (
          <Rows empty={t("nothing_found")}>
            {players.map((player) => (
              <li key={player.id}>
                <div class="row">
                  <PlayerLink id={player.id} name={player.name} />
                  <Marks {...player} />
                </div>
                <Joined {...player} />
              </li>
            ))}
          </Rows>
        )}
      </FromStaff>
    </>
  );
}

function Marks({ name, public_name, staff, suspension, open_reports, blocked_by }: Player) {
  return (
    <>
      {suspension && <span class="chip bad">{t("outcome.suspended")}</span>}
      {staff && <span class="chip good">{t("staff")}</span>}
      {public_name !== name && <span class="chip">{t("shown_as", { name: public_name })}</span>}
      {open_reports > 0 && (
        <span class="chip">{t("open_reports", { number: formatNumber(open_reports) })}</span>
      )}
      {blocked_by > 0 && <span class="chip">{t("blocked_by", { number: formatNumber(blocked_by) })}</span>}
    </>
  );
}

function Joined({ id, created_at }: Player) {
  return (
    <p class="row soft small">
      <code dir="ltr">{id}</code>
      {t("joined", { time: formatMoment(created_at) })}
    </p>
  );
}

function OnePlayer({ id }: { id: string }) {
  return (
    <FromStaff<Player> path={`players/${encodeURIComponent(id)}`}>
      {(player) => (
        <>
          <Heading {...player} />
          <h2>{t("reports")}</h2>
          <Reports closed player={id} />
          <h2>{t("matches")}</h2>
          <FoundMatches text={id} />
          <h2>{t("log")}</h2>
          <Entries player={id} />
        </>
      )}
    </FromStaff>
  );
}

function Heading(player: Player) {
  const { running, failure, attempt } = useAttempt(explain);
  const held = player.suspension;

  async function lift(): Promise<void> {
    await staffAction("DELETE", `players/${player.id}/suspension`);
    notify(t("action.lift"));
  }

  return (
    <section class="card console-player">
      <div class="console-facts">
        <h2>
          <bdi>{player.name}</bdi>
        </h2>
        <div class="row">
          <Marks {...player} />
        </div>
        <Joined {...player} />
        {held && (
          <figure>
            <figcaption class="soft small">
              {held.until ? t("until", { time: formatMoment(held.until) }) : t("until_lifted")}
            </figcaption>
            <blockquote class="said" dir="auto">
              {held.reason}
            </blockquote>
          </figure>
        )}
        <Failure text={failure} />
      </div>
      <div class="console-actions">
        <SanctionButtons player={player} suspendable={!held && !player.staff} />
        {held && (
          <Button kind="primary" busy={running} onClick={() => attempt(lift)}>
            {t("lift")}
          </Button>
        )}
      </div>
    </section>
  );
}
