import { useEffect, useLayoutEffect } from "preact/hooks";
import { useLastMatch } from "../app/activity";
import { api } from "../app/api";
import { notify } from "../app/notices";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { AfterMatch } from "../proof/AfterMatch";
import type { MatchRecord } from "../protocol";
import type { MatchView } from "../table/feed";
import { Table } from "../table/Table";
import { Button, Empty, Page } from "../ui";
import { Lobby } from "./Lobby";
import { Connecting, linkTrouble } from "./Ready";
import { feed, lostMatch, matchPath, outage, seatedIn, showMatch, socket } from "./session";
import { t } from "./text";

export default function Match({ params }: ScreenProps) {
  const match = params.match ?? "";
  const view = feed.view.value;
  const lost = lostMatch.value;
  useLastMatch(match);
  useLayoutEffect(() => showMatch(match), [match]);

  if (lost?.match === match) return <Gone reason={lost.reason} />;
  if (view?.match !== match) {
    return (
      <Page title={t("match")}>
        <Connecting />
      </Page>
    );
  }
  if (view.state.status === "closed") return <Gone reason="closed" />;
  if (view.state.status === "waiting") return <Lobby view={view} onLeave={() => leave(view)} />;
  return <OnlineTable view={view} />;
}

function leave({ match, seat }: MatchView): void {
  if (socket.status.peek() !== "open" && seatedIn.peek() === match) notify(t("seat_kept"));
  else if (seat !== null) socket.send({ type: "leave" });
  navigate("/", { replace: true });
}

function OnlineTable({ view }: { view: MatchView }) {
  const { match, seat, state } = view;
  const next = state.next_match;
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
      menu={view.code && <p class="soft small centre">{t("code_to_watch", { code: view.code })}</p>}
      afterMatch={
        <>
          {next && !state.rematch.includes(seat ?? -1) && (
            <Button icon="eye" href={`#${matchPath(next)}`}>
              {t("watch_rematch")}
            </Button>
          )}
          <AfterMatch match={match} />
        </>
      }
    />
  );
}

const REASONS = ["gone", "closed", "removed", "left"] as const;

function Gone({ reason }: { reason: string }) {
  const known = REASONS.find((each) => each === reason);
  return (
    <Page title={t("match")}>
      <Empty
        icon="flag"
        title={t(`lost.${known ?? "refused"}`)}
        text={known ? t(`lost.${known}.text`) : reason}
      >
        <Button kind="primary" icon="home" href="#/">
          {common("home")}
        </Button>
        {!known && (
          <Button icon="repeat" onClick={() => location.reload()}>
            {common("retry")}
          </Button>
        )}
      </Empty>
    </Page>
  );
}
