import { useEffect } from "preact/hooks";
import { useLastMatch } from "../app/activity";
import { api } from "../app/api";
import { isGameName } from "../app/games";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { Opponents } from "../friends/Opponents";
import { roomCode } from "../home/code";
import { AfterMatch } from "../proof/AfterMatch";
import type { MatchRecord } from "../protocol";
import { ownSeats, seatScores } from "../rooms/places";
import { Reopen, RoomMenu } from "../rooms/RoomControls";
import { t as rooms } from "../rooms/text";
import { OtherPlayers } from "../safety/OtherPlayers";
import { SinceLastVisit } from "../slow/SinceLastVisit";
import { SlowLobby } from "../slow/SlowRoom";
import type { MatchView } from "../table/feed";
import { Table } from "../table/Table";
import { backTo, TournamentButton, tableParts } from "../tournaments/AtTable";
import { Button, Empty, Page } from "../ui";
import { GiveUpSeat } from "./GiveUpSeat";
import { Lobby } from "./Lobby";
import type { Lost } from "./machine/state";
import { Connecting, linkTrouble } from "./Ready";
import { matchId, matchPath } from "./screens";
import { dispatch, feed, lostMatch, outage, seatedIn, socket } from "./session";
import { t } from "./text";
import { explain } from "./words";

export default function Match({ params, query }: ScreenProps) {
  const match = matchId(params.match ?? "");
  const view = feed.view.value;
  const lost = lostMatch.value;
  const invitedBy = roomCode(query.get("code") ?? "");
  useLastMatch(match);
  useEffect(() => socket.open(), []);

  if (lost?.match === match) return <Gone match={match} reason={lost.reason} />;
  if (view?.match !== match) {
    return (
      <Page title={t("match")}>
        <Connecting />
      </Page>
    );
  }
  if (view.state.status === "closed")
    return <Gone match={match} reason="closed" code={view.state.room && view.code} />;
  if (!isGameName(view.state.game)) return <Gone match={match} reason="unknown_game" />;
  if (view.state.slow) return <SlowMatch view={view} />;
  if (view.state.status !== "waiting") return <OnlineTable view={view} code={view.code ?? invitedBy} />;
  return <Lobby view={view} invitedBy={invitedBy} onLeave={() => leave(view)} />;
}

/** A slow match is one round, and takes nobody in once it has begun. */
function SlowMatch({ view }: { view: MatchView }) {
  if (view.state.status === "waiting") return <SlowLobby view={view} onLeave={() => leave(view)} />;
  return (
    <>
      <OnlineTable view={view} code={null} />
      <SinceLastVisit key={view.match} feed={feed} view={view} />
    </>
  );
}

/** A paused match keeps its seats for those who go. */
function leave({ match, seat, code, state }: MatchView): void {
  const holds = seat !== null && !state.paused && !(state.tournament && state.status === "finished");
  if (holds) dispatch({ type: "leave", match });
  else if (seat === null && code && state.status === "waiting") socket.send({ type: "leave", match });
  if (state.tournament) backTo(state.tournament);
  else navigate("/", { replace: true });
}

function OnlineTable({ view, code }: { view: MatchView; code: string | null }) {
  const { match, seat, state } = view;
  const next = state.next_match;
  const opponents = seat !== null && <Opponents match={match} />;
  // Those who asked are taken to the rematch by its snapshot; a watcher who saw it being agreed follows.
  useEffect(() => {
    if (seat !== null || next) return;
    return feed.follow((later) => {
      const rematch = later.match === match && later.state.next_match;
      if (rematch) navigate(matchPath(rematch) + (code ? `?code=${code}` : ""), { replace: true });
    });
  }, []);

  return (
    <Table
      feed={feed}
      online
      mine={ownSeats(view)}
      score={seatScores(state)}
      onward={code && <Onward view={view} code={code} />}
      noRematch={!!view.code && state.players > 2}
      {...(state.tournament && tableParts(state.tournament))}
      now={socket.now}
      stalled={socket.status.value !== "open" || outage.value}
      trouble={outage.value ? t("outage") : linkTrouble()}
      history={() => api<MatchRecord>(`matches/${match}`)}
      onLeave={() => leave(view)}
      menu={
        <>
          {view.code && state.room && <RoomMenu view={view} code={view.code} room={state.room} />}
          {state.tournament && <TournamentButton fixture={state.tournament} />}
          {!view.code && code && (
            <Button icon="person" href={`#/join/${code}`}>
              {t("take_seat")}
            </Button>
          )}
          <OtherPlayers match={match} state={state} />
          {opponents}
        </>
      }
      afterMatch={
        <>
          {next && !code && !state.rematch.includes(seat ?? -1) && (
            <Button icon="eye" href={`#${matchPath(next)}`}>
              {t("watch_rematch")}
            </Button>
          )}
          {opponents}
          <AfterMatch match={match} />
          <OtherPlayers match={match} state={state} />
        </>
      }
    />
  );
}

/** Two players can go straight to a rematch. A larger room meets in its lobby, where nobody is hurried. */
function Onward({ view: { state, seat }, code }: { view: MatchView; code: string }) {
  if (state.next_match) return <Reopen code={code} label={rooms("join_next")} primary />;
  const primary = state.players > 2 || seat === null;
  return <Reopen code={code} label={rooms(primary ? "next_round" : "to_lobby")} primary={primary} />;
}

interface GoneProps {
  match: string;
  reason: Lost["reason"] | "closed" | "unknown_game";
  code?: string | null;
}

function Gone({ match, reason, code }: GoneProps) {
  const known = typeof reason === "string";
  return (
    <Page title={t("match")}>
      <Empty
        icon="flag"
        title={t(`lost.${known ? reason : "refused"}`)}
        text={known ? t(`lost.${reason}.text`) : explain(reason)}
      >
        <Button kind="primary" icon="home" href="#/">
          {common("home")}
        </Button>
        {code && (
          <Button icon="people" href={`#/join/${code}`}>
            {rooms("open_room")}
          </Button>
        )}
        {seatedIn.value === match && <GiveUpSeat match={match} />}
        {!known && (
          <Button icon="repeat" onClick={() => location.reload()}>
            {common("retry")}
          </Button>
        )}
      </Empty>
    </Page>
  );
}
