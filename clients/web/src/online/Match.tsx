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
import { OtherPlayers } from "../safety/OtherPlayers";
import { SinceLastVisit } from "../slow/SinceLastVisit";
import { SlowLobby } from "../slow/SlowRoom";
import type { MatchView } from "../table/feed";
import { Table } from "../table/Table";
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
  if (view.state.status === "closed") return <Gone match={match} reason="closed" />;
  if (!isGameName(view.state.game)) return <Gone match={match} reason="unknown_game" />;
  if (view.state.slow) return <SlowMatch view={view} />;
  if (view.state.status !== "waiting") return <OnlineTable view={view} />;
  return <Lobby view={view} invitedBy={roomCode(query.get("code") ?? "")} onLeave={() => leave(view)} />;
}

/** A slow match is one round, and takes nobody in once it has begun. */
function SlowMatch({ view }: { view: MatchView }) {
  if (view.state.status === "waiting") return <SlowLobby view={view} onLeave={() => leave(view)} />;
  return (
    <>
      <OnlineTable view={view} />
      <SinceLastVisit key={view.match} feed={feed} view={view} />
    </>
  );
}

function leave({ match, seat }: MatchView): void {
  if (seat !== null) dispatch({ type: "leave", match });
  navigate("/", { replace: true });
}

function OnlineTable({ view }: { view: MatchView }) {
  const { match, seat, state } = view;
  const next = state.next_match;
  const opponents = seat !== null && <Opponents match={match} />;
  // Those who asked are taken to the rematch by its snapshot; a watcher who saw it being agreed follows.
  useEffect(() => {
    if (seat !== null || next) return;
    return feed.follow((later) => {
      const rematch = later.match === match && later.state.next_match;
      if (rematch) navigate(matchPath(rematch), { replace: true });
    });
  }, []);

  return (
    <Table
      feed={feed}
      online
      mine={seat === null || state.seats[seat]?.left ? [] : [seat]}
      now={socket.now}
      stalled={socket.status.value !== "open" || outage.value}
      trouble={outage.value ? t("outage") : linkTrouble()}
      history={() => api<MatchRecord>(`matches/${match}`)}
      onLeave={() => leave(view)}
      menu={
        <>
          <OtherPlayers match={match} seats={state.seats} />
          {opponents}
          {view.code && <p class="soft small centre">{t("code_to_watch", { code: view.code })}</p>}
        </>
      }
      afterMatch={
        <>
          {next && !state.rematch.includes(seat ?? -1) && (
            <Button icon="eye" href={`#${matchPath(next)}`}>
              {t("watch_rematch")}
            </Button>
          )}
          {opponents}
          <AfterMatch match={match} />
          <OtherPlayers match={match} seats={state.seats} />
        </>
      }
    />
  );
}

function Gone({ match, reason }: { match: string; reason: Lost["reason"] | "closed" | "unknown_game" }) {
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
