/** A tournament's one page: for whoever is invited, plays in it, runs it, or is sent its results. */

import { useEffect, useState } from "preact/hooks";
import { useBusy } from "../app/activity";
import { isGameName } from "../app/games";
import type { ScreenProps } from "../app/router";
import { InviteCard } from "../online/Invite";
import { linkTrouble } from "../online/Ready";
import type { Tournament } from "../protocol";
import { useWakeLock } from "../table/wakeLock";
import { Failure, Icon, Page } from "../ui";
import { Clock } from "./Clock";
import { Controls } from "./Controls";
import { FIRST_ROWS, linkedCode, tournamentPath, tracker, useTournament } from "./current";
import { admitsLatecomers, Join, mayJoin, Withdraw } from "./Entry";
import { Missing } from "./Missing";
import { Podium } from "./Podium";
import { Results } from "./Results";
import { Standings } from "./Standings";
import { Tables } from "./Tables";
import { Terms } from "./Terms";
import { t } from "./text";
import { explain, situation, titleOf } from "./words";
import "./tournaments.css";

export default function TournamentScreen({ params }: ScreenProps) {
  const code = linkedCode(params.code);
  const [top, setTop] = useState<number | null>(FIRST_ROWS);
  const tournament = useTournament(code, top);
  const expected = tournament?.me?.state === "in" && tournament.status !== "finished";
  // A phone that has gone to sleep would miss the start of its round.
  useWakeLock(expected);
  useBusy(expected);
  useEffect(() => {
    // The first turn's timer will not wait for the table to download.
    if (expected) import("../online/Match").catch(() => {});
  }, [expected]);

  if (!tournament || !isGameName(tournament.game)) return <Missing code={code} />;
  const { status, me, round } = tournament;
  const over = status === "finished";
  const organising = me?.organiser && !over;
  const invite = (
    <InviteCard
      code={code}
      heading={t("code")}
      path={`#${tournamentPath(code)}`}
      message={t("share.join", { name: titleOf(tournament), code })}
    />
  );
  const error = tracker.error.value;
  return (
    <Page title={titleOf(tournament)} wide>
      <Failure text={error ? explain(error) : expected ? linkTrouble() : ""} />
      <div class="tournament">
        <div class="stack">
          <Status tournament={tournament} />
          {organising && <Controls tournament={tournament} />}
          {organising && status === "waiting" && invite}
          {over && round > 0 && <Results tournament={tournament} />}
        </div>
        <div class="stack tournament-field">
          <Standings tournament={tournament} onWant={setTop} />
          {round > 0 && <Tables tournament={tournament} />}
        </div>
        <div class="stack">
          <Terms tournament={tournament} />
          {organising && admitsLatecomers(tournament) && invite}
          <Withdraw tournament={tournament} />
        </div>
      </div>
    </Page>
  );
}

function Status({ tournament }: { tournament: Tournament }) {
  const { icon, title, text } = situation(tournament);
  const { status, round } = tournament;
  const decided = status === "finished" && round > 0;
  return (
    <section class="tournament-status baize">
      <div role="status">
        {!decided && <Icon name={icon} />}
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
      <Clock tournament={tournament} />
      {decided && <Podium tournament={tournament} />}
      {mayJoin(tournament) && <Join tournament={tournament} />}
    </section>
  );
}
