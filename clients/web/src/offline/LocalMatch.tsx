import { useEffect, useMemo, useState } from "preact/hooks";
import { useLastMatch } from "../app/activity";
import { GAME_NAMES } from "../app/games";
import { navigate } from "../app/router";
import { pace, speed } from "../app/settings";
import { t as appText } from "../app/text";
import { Stage } from "../boards";
import { Coach } from "../coach/Coach";
import { ReplayButton } from "../proof/AfterMatch";
import { OwnDice } from "../proof/Proof";
import { MatchFeed } from "../table/feed";
import type { TableProps } from "../table/props";
import { Table } from "../table/Table";
import { Button, Empty, type IconName, Loading, Page } from "../ui";
import { type Halt, LocalRoom } from "./room";
import { sitting } from "./saved";
import { t } from "./text";

/** The breath that a computer takes between one move's end and its own, at normal speed. */
const BOT_PAUSE_MS = 350;
/** With animation off, a computer's move still has to be seen. */
const STILL_PAUSE_MS = { relaxed: 900, normal: 600, fast: 300, instant: 0 };

const ICONS: Record<Halt, IconName> = {
  elsewhere: "copy",
  unreadable: "alert",
  engine_missing: "offline",
  engine_failed: "alert",
};

function openRoom() {
  const stage = new Stage();
  const room = new LocalRoom(async () => {
    await stage.idle();
    const pause = BOT_PAUSE_MS * pace.peek() || STILL_PAUSE_MS[speed.peek()];
    await new Promise((resolve) => setTimeout(resolve, pause));
  });
  return { stage, room, feed: new MatchFeed(room) };
}

/** The saved match at the same table that online matches use. */
export default function LocalMatch() {
  return <LocalTable />;
}

/** `within` is for a screen that the table is part of, and so offers no links away from. */
export function LocalTable({ within }: { within?: Pick<TableProps, "tools" | "onLeave"> }) {
  const [attempt, setAttempt] = useState(0);
  const { stage, room, feed } = useMemo(openRoom, [attempt]);
  useEffect(() => {
    room.open();
    return () => room.close();
  }, [room]);

  const saved = sitting.value;
  const halt = room.halt.value;
  const view = feed.view.value;
  useLastMatch(saved?.match);
  if (!saved) return halt ? <NothingSaved /> : <Loading />;
  const setUp = `#/offline/${saved.game}`;
  if (halt) {
    return (
      <Page title={t("title")}>
        <Empty icon={ICONS[halt]} title={t(`halt.${halt}`)} text={t(`halt.${halt}.text`)}>
          {halt !== "unreadable" && (
            <Button kind="primary" onClick={() => setAttempt(attempt + 1)}>
              {t(halt === "elsewhere" ? "play_here" : "retry")}
            </Button>
          )}
          {within ? (
            <Button onClick={within.onLeave}>{appText("back")}</Button>
          ) : (
            <Button href={setUp}>{t("new_match")}</Button>
          )}
        </Empty>
      </Page>
    );
  }
  if (!view) return <Loading text={t("starting")} />;
  return (
    <Table
      feed={feed}
      stage={stage}
      mine={view.state.seats.flatMap((seat, number) => (seat?.bot ? [] : [number]))}
      score={saved.score}
      history={async () => room.record ?? { seq: 0, events: [] }}
      onLeave={within?.onLeave ?? (() => navigate("/"))}
      tools={
        <>
          {within?.tools}
          <Coach room={room} state={view.state} />
        </>
      }
      menu={
        !within && (
          <Button icon="plus" href={setUp}>
            {t("new_match")}
          </Button>
        )
      }
      afterMatch={
        room.record && (
          <div class="after-match">
            <OwnDice record={room.record} />
            {!within && <ReplayButton match={view.match} />}
          </div>
        )
      }
    />
  );
}

function NothingSaved() {
  return (
    <Page title={t("title")}>
      <Empty icon="phone" title={t("none")} text={t("none.text")}>
        {GAME_NAMES.map((game) => (
          <Button key={game} kind="primary" href={`#/offline/${game}`}>
            {appText(`game.${game}`)}
          </Button>
        ))}
      </Empty>
    </Page>
  );
}
