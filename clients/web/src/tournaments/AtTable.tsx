/** What a tournament adds to one of its tables. */

import { navigate } from "../app/router";
import type { Fixture } from "../protocol";
import type { TableProps } from "../table/props";
import { Button } from "../ui";
import { Clock } from "./Clock";
import { FIRST_ROWS, tournamentPath, tracked, useTournament } from "./current";
import { t } from "./text";
import { placeText, roundName, situation } from "./words";
import "./tournaments.css";

/** The table takes the tournament's place in the tab's history, and gives it back. */
export const backTo = ({ code }: Fixture) => navigate(tournamentPath(code), { replace: true });

export function tableParts(fixture: Fixture): Partial<TableProps> {
  return {
    title: <Title fixture={fixture} />,
    tools: <RoundClock fixture={fixture} />,
    onward: <Onward fixture={fixture} />,
    noRematch: true,
  };
}

function Title({ fixture: { code, round, table } }: { fixture: Fixture }) {
  const tournament = tracked(code);
  return (
    <span class="fixture">
      <span>{tournament?.round === round ? roundName(tournament) : t("round", { round })} </span>
      <small>{t("table", { table })}</small>
    </span>
  );
}

function RoundClock({ fixture }: { fixture: Fixture }) {
  const tournament = useTournament(fixture.code, FIRST_ROWS);
  const running = tournament?.round === fixture.round && tournament.phase !== "break";
  return running ? <Clock tournament={tournament} /> : null;
}

function Onward({ fixture }: { fixture: Fixture }) {
  const tournament = tracked(fixture.code);
  return (
    <>
      {tournament && (
        <div class="after-table">
          <p role="status">
            <b>{situation(tournament).title}</b> <span class="small">{placeText(tournament)}</span>
          </p>
          {tournament.phase === "break" && <Clock tournament={tournament} />}
        </div>
      )}
      <TournamentButton fixture={fixture} primary />
    </>
  );
}

export function TournamentButton({ fixture, primary }: { fixture: Fixture; primary?: boolean }) {
  return (
    <Button
      kind={primary ? "primary" : undefined}
      big={primary}
      icon="trophy"
      onClick={() => backTo(fixture)}
    >
      {t("back_to")}
    </Button>
  );
}
