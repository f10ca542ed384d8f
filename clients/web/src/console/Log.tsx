import { formatMoment } from "../safety/words";
import { MatchLink, Older, PlayerLink, queryOf, Rows, When } from "./parts";
import type { SectionProps } from "./section";
import { FromStaff } from "./staff";
import { t } from "./text";

interface Entry {
  id: number;
  at: number;
  via: "console" | "command";
  actor: string | null;
  actor_name: string | null;
  action: string;
  player: string | null;
  player_name: string | null;
  match: string | null;
  details: Record<string, unknown>;
}

export function Log({ query }: SectionProps) {
  return <Entries player={query.get("player")} before={query.get("before")} />;
}

export function Entries(values: { player: string | null; before?: string | null }) {
  return (
    <FromStaff<{ entries: Entry[]; next: number | null }> path={`log${queryOf({ ...values })}`}>
      {({ entries, next }) => (
        <>
          <Rows empty={t("log.none")}>
            {entries.map((entry) => (
              <EntryRow key={entry.id} {...entry} />
            ))}
          </Rows>
          <Older section="log" values={{ ...values }} next={next} />
        </>
      )}
    </FromStaff>
  );
}

/** An action or a detail that the catalogue has no words for is shown by its own name. */
function named(kind: "action" | "detail", name: string): string {
  const key = `${kind}.${name}` as Parameters<typeof t>[0];
  return t(key) === key ? name.replaceAll("_", " ") : t(key);
}

function EntryRow({ at, via, actor, actor_name, action, player, player_name, match, details }: Entry) {
  return (
    <li>
      <div class="console-facts">
        <div class="row">
          <strong>{named("action", action)}</strong>
          {player && <PlayerLink id={player} name={player_name} />}
          {match && <MatchLink id={match} />}
        </div>
        {Object.entries(details).map(
          ([name, value]) =>
            value !== null && (
              <p key={name} class="small">
                <span class="soft">{named("detail", name)}: </span>
                <bdi>
                  {name === "until"
                    ? formatMoment(Number(value))
                    : typeof value === "string"
                      ? value
                      : JSON.stringify(value)}
                </bdi>
              </p>
            ),
        )}
      </div>
      <div class="row small">
        <span>
          {t("log.by")} {via === "command" ? t("log.command") : <PlayerLink id={actor} name={actor_name} />}
        </span>
        <When at={at} />
      </div>
    </li>
  );
}
