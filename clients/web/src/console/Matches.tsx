import { useState } from "preact/hooks";
import { isGameName } from "../app/games";
import { t as common } from "../app/text";
import { Button } from "../ui";
import { ActionDialog } from "./ActionDialog";
import { MatchLink, PlayerLink, queryOf, Rows, Search, When } from "./parts";
import type { SectionProps } from "./section";
import { FromStaff, staffAction } from "./staff";
import { t } from "./text";

interface Match {
  id: string;
  game: string;
  status: "waiting" | "playing" | "finished" | "closed";
  at: number;
  seats: { id: string | null; name: string; left: boolean }[];
}

export function Matches({ query }: SectionProps) {
  const q = query.get("q") ?? "";
  return (
    <>
      <Search section="matches" label={t("matches.search")} values={{ q }} />
      <FoundMatches text={q} />
    </>
  );
}

export function FoundMatches({ text }: { text: string }) {
  const [closing, setClosing] = useState<string | null>(null);
  return (
    <>
      <FromStaff<{ matches: Match[] }> path={`matches${queryOf({ q: text })}`}>
        {({ matches }) => (
          <Rows empty={t(text ? "nothing_found" : "matches.none")}>
            {matches.map((match) => (
              <MatchRow key={match.id} {...match} onClose={() => setClosing(match.id)} />
            ))}
          </Rows>
        )}
      </FromStaff>
      {closing && (
        <ActionDialog
          title={t("close")}
          label={t("reason")}
          hint={t("close.hint")}
          action={t("close")}
          done={t("action.close_match")}
          run={(reason) => staffAction("POST", `matches/${closing}/close`, { reason })}
          onClose={() => setClosing(null)}
        />
      )}
    </>
  );
}

function MatchRow({ id, game, status, at, seats, onClose }: Match & { onClose: () => void }) {
  const open = status === "waiting" || status === "playing";
  return (
    <li>
      <div class="console-facts">
        <div class="row">
          <strong>{isGameName(game) ? common(`game.${game}`) : game}</strong>
          <span class={open ? "chip good" : "chip"}>{t(`status.${status}`)}</span>
        </div>
        <div class="row">
          {seats.map((seat, number) => (
            <span key={number} class="console-seat">
              <PlayerLink id={seat.id} name={seat.name} />
              {seat.left && <span class="soft small"> ({t("left")})</span>}
            </span>
          ))}
        </div>
        <div class="row small">
          <MatchLink id={id} />
          <When at={at} />
        </div>
      </div>
      <div class="console-actions">
        <Button icon={open ? "eye" : "chart"} href={`#/${open ? "match" : "replay"}/${id}`}>
          {t(open ? "watch" : "replay")}
        </Button>
        {open && (
          <Button kind="danger" onClick={onClose}>
            {t("close")}
          </Button>
        )}
      </div>
    </li>
  );
}
