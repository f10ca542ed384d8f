import { useState } from "preact/hooks";
import { useBusy } from "../app/activity";
import { t as common } from "../app/text";
import { seatColourName } from "../boards";
import { formatList } from "../i18n";
import { playerName } from "../i18n/names";
import type { Seat, State } from "../protocol";
import { AddPerson, NameDialog } from "../rooms/NameDialog";
import { occupantName, ownSeats, powers } from "../rooms/places";
import { Door } from "../rooms/RoomControls";
import { RulesDialog } from "../rooms/RulesDialog";
import { AllTime, Tonight } from "../rooms/Scores";
import { SeatDialog } from "../rooms/SeatDialog";
import { t as rooms } from "../rooms/text";
import { RulesSummary } from "../setup";
import type { MatchView } from "../table/feed";
import { Button, Failure, IconButton } from "../ui";
import { BotFill } from "./BotFill";
import { RoomSeats } from "./RoomSeats";
import { useRequest } from "./request";
import { feed } from "./session";
import { TakeSeat } from "./TakeSeat";
import { t } from "./text";
import { RemovePlayer, WaitingRoom } from "./WaitingRoom";

interface LobbyProps {
  view: MatchView;
  /** The code that a watcher came by, which the server tells only to players. */
  invitedBy: string | null;
  onLeave: () => void;
}

export function Lobby({ view, invitedBy, onLeave }: LobbyProps) {
  const { state, code } = view;
  const { room } = state;
  const known = code ?? invitedBy;
  const { away } = feed.presence.value;
  const may = powers(view, feed.presence.value);
  const mine = ownSeats(view);
  const free = state.seats.filter((each) => !each).length;
  const [open, setOpen] = useState<number | "person" | "rules" | "name" | null>(null);
  const close = () => setOpen(null);
  useBusy(true);

  function seatActions(number: number, seat: Seat | null) {
    const another = seat && !seat.bot && !mine.includes(number);
    return (
      <>
        {room && (may.arranges || !another) && (
          <IconButton
            icon={seat ? "edit" : "plus"}
            label={rooms("seat_options", { colour: seatColourName(state, number) })}
            onClick={() => setOpen(number)}
          />
        )}
        {another && may.keepsDoor && <RemovePlayer state={state} seat={number} />}
      </>
    );
  }

  const seats = (
    <>
      {!code && invitedBy ? (
        <TakeSeat room={state} code={invitedBy} away={away} />
      ) : (
        <RoomSeats room={state} mine={mine} away={away} actions={code ? seatActions : undefined} />
      )}
      {room && mine.length > 0 && free > 0 && (
        <Button icon="phone" onClick={() => setOpen("person")}>
          {rooms("add_person")}
        </Button>
      )}
      {room?.host && (
        <p class="soft small">
          {may.host ? rooms("you_preside") : rooms("presiding", { name: playerName(room.host.name) })}
        </p>
      )}
      {room?.lobby && !may.arranges && <p class="soft small">{rooms("host_starts")}</p>}
      {!code && !invitedBy && <p class="soft small">{t("needs_invite")}</p>}
    </>
  );

  return (
    <WaitingRoom view={view} seats={seats}>
      {room && room.score.length > 0 && <Tonight room={state} score={room.score} />}
      <section class="card stack">
        <h2>{common("rules")}</h2>
        {room?.name && <h3>{common(`game.${state.game}`)}</h3>}
        <RulesSummary setup={state} />
        {room && may.arranges && (
          <Button icon="settings" onClick={() => setOpen("rules")}>
            {rooms("change_rules")}
          </Button>
        )}
      </section>
      {state.round > 1 && known && <AllTime code={known} />}
      {room && code && (
        <section class="card stack">
          <h2>{rooms("room")}</h2>
          {may.host && (
            <Button icon="edit" onClick={() => setOpen("name")}>
              {rooms("rename")}
            </Button>
          )}
          <Button icon="screen" href={`#/tv/${code}`}>
            {rooms("show_on_tv")}
          </Button>
          {may.keepsDoor ? <Door room={room} /> : room.locked && <p class="soft small">{rooms("locked")}</p>}
        </section>
      )}
      <Button kind="quiet" icon="leave" onClick={onLeave}>
        {t("leave_room")}
      </Button>
      {may.arranges && <Start state={state} standingIn={!may.host} />}
      {typeof open === "number" && open < state.players && (
        <SeatDialog view={view} number={open} {...may} onClose={close} />
      )}
      {open === "person" && <AddPerson onClose={close} />}
      {open === "rules" && <RulesDialog state={state} onClose={close} />}
      {open === "name" && (
        <NameDialog
          title={rooms("rename")}
          label={rooms("room_name")}
          action={rooms("save")}
          initial={room?.name}
          request={(name) => ({ type: "set_room", name })}
          onClose={close}
        />
      )}
    </WaitingRoom>
  );
}

function Start({ state, standingIn }: { state: State; standingIn: boolean }) {
  const request = useRequest("update");
  const absent = state.seats.flatMap((seat, number) => (seat?.kept_for ? [occupantName(state, number)] : []));
  return (
    <section class="card lobby-start">
      {(standingIn || absent.length > 0) && (
        <p class="small" role="status">
          {absent.length > 0 ? rooms("kept.note", { names: formatList(absent) }) : t("host_away")}
        </p>
      )}
      <Failure text={request.failure} />
      {state.seats.includes(null) ? (
        <BotFill game={state.game} />
      ) : (
        <Button
          kind={absent.length > 0 ? undefined : "primary"}
          icon="play"
          busy={request.waiting}
          onClick={() => request.waiting || request.send({ type: "fill" })}
        >
          {rooms("start")}
        </Button>
      )}
    </section>
  );
}
