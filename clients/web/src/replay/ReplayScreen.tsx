import { useState } from "preact/hooks";
import { useLastMatch } from "../app/activity";
import type { ScreenProps } from "../app/router";
import { t as appText } from "../app/text";
import { isLocalMatch, sitting } from "../offline/saved";
import { OtherPlayers } from "../safety/OtherPlayers";
import { Button, Empty, type IconName, Loading, Page } from "../ui";
import { type Obstacle, useReview } from "./loading";
import { Replay } from "./Replay";
import { t } from "./text";

const ICONS: Record<Obstacle, IconName> = {
  unknown_game: "flag",
  not_found: "flag",
  not_kept: "phone",
  unfinished: "clock",
  closed: "flag",
  unreachable: "offline",
  bad_record: "alert",
};

export default function ReplayScreen({ params: { match = "" } }: ScreenProps) {
  const [attempt, setAttempt] = useState(0);
  const loaded = useReview(match, attempt);
  useLastMatch(match);
  if (loaded && "record" in loaded) {
    const { game } = loaded.record.state;
    const localTable = sitting.peek()?.match === match ? "#/offline" : `#/offline/${game}`;
    return (
      <Page wide title={t("title")} back={isLocalMatch(match) ? localTable : `#/match/${match}`}>
        <Replay match={match} {...loaded} />
        {!isLocalMatch(match) && (
          <div class="row centred">
            <OtherPlayers match={match} state={loaded.record.state} />
          </div>
        )}
      </Page>
    );
  }
  return (
    <Page title={t("title")}>
      {loaded ? (
        <Empty
          icon={ICONS[loaded.obstacle]}
          title={t(loaded.obstacle)}
          text={loaded.detail ?? t(`${loaded.obstacle}.text`)}
        >
          {loaded.obstacle === "unreachable" && (
            <Button kind="primary" icon="repeat" onClick={() => setAttempt(attempt + 1)}>
              {t("retry")}
            </Button>
          )}
          {loaded.obstacle === "unfinished" && (
            <Button kind="primary" icon="eye" href={`#/match/${match}`}>
              {t("watch")}
            </Button>
          )}
          <Button icon="home" href="#/">
            {appText("home")}
          </Button>
        </Empty>
      ) : (
        <Loading />
      )}
    </Page>
  );
}
