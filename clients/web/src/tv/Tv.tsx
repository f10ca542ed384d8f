import { useEffect, useMemo, useRef } from "preact/hooks";
import { useBusy } from "../app/activity";
import { isGameName } from "../app/games";
import { navigate, type ScreenProps } from "../app/router";
import { roomCode } from "../home/code";
import { t as onlineText } from "../online/text";
import { explain } from "../online/words";
import { useWakeLock } from "../table/wakeLock";
import { Button, IconButton, Loading, useTitle } from "../ui";
import { Follower } from "./follower";
import { JoinCode } from "./JoinCode";
import { lastRoom } from "./lastRoom";
import { useArrows } from "./remote";
import { ScreenTools } from "./ScreenTools";
import { Spectacle } from "./Spectacle";
import { screenSocket } from "./screenSocket";
import { t } from "./text";

function tuneIn(code: string) {
  const socket = screenSocket();
  return { socket, follower: new Follower(socket, code) };
}

export default function Tv({ params }: ScreenProps) {
  const code = roomCode(params.code ?? "") ?? "";
  const { socket, follower } = useMemo(() => tuneIn(code), [code]);
  useEffect(() => {
    socket.open();
    return () => {
      follower.stop();
      socket.close();
    };
  }, [socket]);

  const view = follower.feed.view.value;
  const refusal = follower.refusal.value;
  const unknown = !code || (!view && refusal?.code === "not_found");
  useEffect(() => {
    if (unknown) navigate(`/tv?unknown=${code}`, { replace: true });
    else if (view) lastRoom.value = code;
  }, [unknown, !view]);

  const area = useRef<HTMLDivElement>(null);
  useArrows(area);
  useTitle(t("title"));
  useBusy(true);
  useWakeLock(true);

  const status = socket.status.value;
  const linkTrouble =
    status === "lost" || status === "full" || status === "refused" ? onlineText(`link.${status}`) : "";
  const trouble = linkTrouble || (refusal ? explain(refusal) : "");
  if (!view || !isGameName(view.state.game)) {
    return (
      <div ref={area} class="tv tv-keypad baize">
        <h1>{t("title")}</h1>
        <Loading text={trouble || onlineText(view ? "lost.unknown_game.text" : "link.connecting")} />
        <Button icon="key" href="#/tv">
          {t("other_room")}
        </Button>
      </div>
    );
  }
  return (
    <div ref={area} class="tv baize">
      <Spectacle
        key={view.match}
        feed={follower.feed}
        view={view}
        now={socket.now}
        trouble={trouble}
        tools={<Tools />}
      >
        <JoinCode code={code} path={`/join/${code}`} call={t(view.state.room?.locked ? "locked" : "scan")} />
      </Spectacle>
    </div>
  );
}

function Tools() {
  return (
    <>
      <ScreenTools />
      <IconButton icon="key" label={t("other_room")} href="#/tv" />
    </>
  );
}
