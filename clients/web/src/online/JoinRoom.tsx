import { useEffect } from "preact/hooks";
import { ApiError } from "../app/api";
import { isGameName } from "../app/games";
import { usePolled } from "../app/polling";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { CodeForm } from "../home/CodeForm";
import { roomCode } from "../home/code";
import { browserTrouble } from "../home/support";
import { playerName } from "../i18n/names";
import type { RoomInfo } from "../protocol";
import { mayTakeOver } from "../rooms/places";
import { Reopen } from "../rooms/RoomControls";
import { AllTime } from "../rooms/Scores";
import { t as rooms } from "../rooms/text";
import { RulesSummary } from "../setup";
import { SlowInvitation } from "../slow/SlowRoom";
import { Button, Empty, Loading, Page } from "../ui";
import { Ready } from "./Ready";
import { RoomSeats } from "./RoomSeats";
import { matchPath } from "./screens";
import { leaving, seatedIn } from "./session";
import { TakeSeat } from "./TakeSeat";
import { t } from "./text";
import { explain } from "./words";

/** An invite shows who is there and the rules in force before it takes a seat. */
export default function JoinRoom({ params }: ScreenProps) {
  const linked = params.code ?? "";
  const code = roomCode(`/join/${linked}`) ?? linked;
  const { data: room, error } = usePolled<RoomInfo>(`rooms/${encodeURIComponent(code)}`, 4000);
  const own = room?.match && room.match === seatedIn.value && !leaving.value ? seatedIn.value : null;
  useEffect(() => {
    if (own) navigate(matchPath(own), { replace: true });
  }, [own]);

  if (error?.status === 404 || error?.status === 400) {
    return (
      <Page title={t("invite")}>
        <Empty icon="key" title={t("no_room")} text={t("no_room.text", { code })}>
          <CodeForm />
        </Empty>
      </Page>
    );
  }
  if (room?.slow && isGameName(room.game)) return <SlowInvitation room={room} code={code} />;
  if (room && isGameName(room.game)) return <Invitation room={room} code={code} />;
  return (
    <Page title={t("invite")}>
      {room ? (
        <Empty icon="flag" title={t("lost.unknown_game")} text={t("lost.unknown_game.text")} />
      ) : !error ? (
        <Loading />
      ) : error instanceof ApiError ? (
        <Empty icon="offline" title={t("link.down")} text={error.status ? explain(error) : t("link.lost")} />
      ) : (
        <Empty icon="alert" title={t("unsupported")} text={browserTrouble()} />
      )}
    </Page>
  );
}

function Invitation({ room, code }: { room: RoomInfo; code: string }) {
  const { status, seats, match } = room;
  const unfinished = status === "waiting" || status === "playing";
  const open =
    status === "waiting" ||
    (unfinished && seats.some((seat, number) => seat?.left || mayTakeOver(room, number)));
  const host = seats[room.host ?? -1] ?? room.room?.host;
  const headings = {
    waiting: host ? t("invites_you", { name: playerName(host.name) }) : t("invite"),
    playing: open ? rooms("come_late") : t("started_without"),
    finished: t("finished_without"),
    closed: rooms("resting"),
  };
  // The code goes along, so that a watcher can still take a seat.
  const watch = () => navigate(`${matchPath(match ?? "")}${open ? `?code=${code}` : ""}`, { replace: true });
  const rules = (
    <>
      {room.room?.name && <h3>{common(`game.${room.game}`)}</h3>}
      <RulesSummary setup={room} />
    </>
  );
  const onlyWatch = unfinished && !open;
  return (
    <Page title={room.room?.name || common(`game.${room.game}`)}>
      <section class="card stack invitation">
        <h2>{headings[status]}</h2>
        {status === "waiting" && rules}
        {room.room?.locked && <p class="soft small">{rooms("locked")}</p>}
        {open && <TakeSeat room={room} code={code} />}
        {!unfinished && (
          <Ready>
            <Reopen code={code} label={rooms("open_room")} primary />
          </Ready>
        )}
        {status !== "closed" && (
          <Button kind={onlyWatch ? "primary" : undefined} big={onlyWatch} icon="eye" onClick={watch}>
            {t(unfinished ? "watch" : "see_result")}
          </Button>
        )}
        {status !== "waiting" && rules}
        {!open && status !== "closed" && <RoomSeats room={room} />}
      </section>
      {!unfinished && <AllTime code={code} />}
    </Page>
  );
}
