/** A tournament for a projector: the way in, then the boards and the standings, then the podium. */

import { useBusy } from "../../app/activity";
import { isGameName } from "../../app/games";
import type { ScreenProps } from "../../app/router";
import type { Tournament } from "../../protocol";
import { useWakeLock } from "../../table/wakeLock";
import { ScreenTools } from "../../tv/ScreenTools";
import { Button, IconButton, useTitle } from "../../ui";
import { useAttempt } from "../../ui/attempt";
import { Clock } from "../Clock";
import { commands, isStray } from "../Controls";
import { linkedCode, tournamentPath, tracker, useTournament } from "../current";
import { admitsLatecomers } from "../Entry";
import { Missing } from "../Missing";
import { PODIUM, Podium } from "../Podium";
import { t } from "../text";
import { explain, phaseName, titleOf } from "../words";
import { Arrivals } from "./Arrivals";
import { Boards } from "./Boards";
import { Leaders } from "./Leaders";
import { WayIn } from "./WayIn";
import "../../tv/tv.css";
import "../tournaments.css";
import "./wall.css";

/** As many as a break has time to page through. */
const RANKED = 90;
const ROWS = 10;

export default function Wall({ params }: ScreenProps) {
  const code = linkedCode(params.code);
  // Before the start the newest arrivals are shown, and they come last.
  const begun = tracker.tournament.value?.status !== "waiting";
  const tournament = useTournament(code, begun ? RANKED : null);
  useBusy(true);
  useWakeLock(true);
  if (!tournament || !isGameName(tournament.game)) return <Missing code={code} />;
  return (
    <div class="tv projector baize" data-phase={tournament.phase}>
      <Heading tournament={tournament} />
      <Scene tournament={tournament} />
    </div>
  );
}

function Heading({ tournament }: { tournament: Tournament }) {
  const { code, me, paused, held, ending, phase, applicants, tables_playing } = tournament;
  const { failure, attempt } = useAttempt(explain);
  const error = tracker.error.value;
  useTitle(titleOf(tournament));
  const notes = [
    phaseName(tournament),
    paused ? t("paused") : held && t("held"),
    ending && phase !== "over" && t("wall.ending"),
    applicants.length > 0 && phase !== "over" && t("applicants", { count: applicants.length }),
  ].filter(Boolean);
  // There is room for one line, and the boards show this too.
  if (notes.length === 1 && tables_playing) notes.push(t("tables_left", { count: tables_playing }));
  const trouble = failure || (error ? explain(error) : "");
  return (
    <header>
      <div class="wall-title">
        <h1 dir="auto">{titleOf(tournament)}</h1>
        <p class={trouble ? "tv-trouble" : undefined} role="status">
          {trouble || notes.join(" · ")}
        </p>
      </div>
      <div class="wall-tools">
        {me?.organiser &&
          commands(tournament).map(({ name, icon, disabled, run }, place) => {
            const shared = {
              icon,
              disabled,
              onClick: (event: MouseEvent) => isStray(event, name) || attempt(run),
            };
            return name === "start" ? (
              <Button key={name} kind="primary" {...shared}>
                {t("do.start")}
              </Button>
            ) : (
              <IconButton key={place} label={t(`do.${name}`)} {...shared} />
            );
          })}
        <ScreenTools />
        <IconButton icon="close" label={t("back_to")} href={`#${tournamentPath(code)}`} />
      </div>
      <Clock tournament={tournament} />
    </header>
  );
}

function Scene({ tournament }: { tournament: Tournament }) {
  const { phase, round, standings } = tournament;
  if (phase === "entry") {
    return (
      <div class="wall-entry">
        <WayIn tournament={tournament} call={t("wall.scan")} />
        <Arrivals tournament={tournament} />
      </div>
    );
  }
  if (phase === "over" && !round) return <p class="wall-note">{t("cancelled.text")}</p>;
  if (phase === "over") {
    return (
      <div class="wall-split">
        <div class="wall-podium">
          <Podium tournament={tournament} />
        </div>
        <div class="wall-side">
          <Leaders entrants={standings.slice(PODIUM, ROWS)} rows={ROWS} />
          <WayIn tournament={tournament} call={t("wall.results")} />
        </div>
      </div>
    );
  }
  if (phase === "break") return <Leaders entrants={standings} rows={ROWS} columns={3} />;
  return (
    <div class="wall-split">
      <Boards tournament={tournament} />
      <div class="wall-side">
        <Leaders entrants={standings.slice(0, ROWS)} rows={ROWS} />
        {admitsLatecomers(tournament) && <WayIn tournament={tournament} call={t("wall.late")} />}
      </div>
    </div>
  );
}
