import { useEffect } from "preact/hooks";
import { usePolled } from "../app/polling";
import { navigate, type ScreenProps } from "../app/router";
import { Slot } from "../app/slots";
import { t as common } from "../app/text";
import { CodeForm } from "../home/CodeForm";
import type { RoomInfo } from "../protocol";
import { RulesSummary } from "../setup";
import { Button, Empty, Failure, Loading, Page } from "../ui";
import { Ready } from "./Ready";
import { RoomSeats } from "./RoomSeats";
import { useRequest } from "./request";
import { explain, feed, matchPath, seatedIn } from "./session";
import { t } from "./text";

/** An invite shows who is there and the rules in force before it takes a seat. */
export default function JoinRoom({ params }: ScreenProps) {
  const code = (params.code ?? "").replace(/%20|-/g, "").toUpperCase();
  const { data: room, error } = usePolled<RoomInfo>(`rooms/${encodeURIComponent(code)}`, 4000);
  const own = feed.view.value?.code === code ? seatedIn.value : null;
  useEffect(() => {
    if (own) navigate(matchPath(own), { replace: true });
  }, [own]);

  const missing = error?.status === 404 || error?.status === 400 || room?.status === "closed";
  return (
    <Page title={room && !missing ? common(`game.${room.game}`) : t("invite")}>
      {missing ? (
        <Empty icon="key" title={t("no_room")} text={t("no_room.text", { code })}>
          <CodeForm />
        </Empty>
      ) : room ? (
        <Invitation room={room} code={code} />
      ) : error ? (
        <Empty icon="offline" title={t("link.down")} text={error.status ? explain(error) : t("link.lost")} />
      ) : (
        <Loading />
      )}
    </Page>
  );
}

function Invitation({ room, code }: { room: RoomInfo; code: string }) {
  const request = useRequest(({ match }) => navigate(matchPath(match), { replace: true }));
  const open = room.status === "waiting";
  const host = room.seats[room.host ?? -1];
  return (
    <>
      <section class="card stack">
        <h2>{!open ? t("started_without") : host ? t("invites_you", { name: host.name }) : t("invite")}</h2>
        <RoomSeats room={room} />
        <RulesSummary setup={room} />
      </section>
      <Ready>
        <Slot name="identity" />
        <Failure text={request.failure} />
        {open && (
          <Button
            kind="primary"
            big
            disabled={request.waiting}
            onClick={() => request.send({ type: "join", code })}
          >
            {t("take_seat")}
          </Button>
        )}
        <Button
          kind={open ? undefined : "primary"}
          big={!open}
          icon="eye"
          disabled={request.waiting}
          onClick={() => request.send({ type: "watch", code })}
        >
          {t("watch")}
        </Button>
      </Ready>
    </>
  );
}
