/** A slow match before it starts: for those who have a seat, and for those who are invited. */

import { useState } from "preact/hooks";
import { t as common } from "../app/text";
import { playerName } from "../i18n/names";
import { BotFill } from "../online/BotFill";
import { RoomSeats } from "../online/RoomSeats";
import { matchPath } from "../online/screens";
import { t as online } from "../online/text";
import { RemovePlayer, WaitingRoom } from "../online/WaitingRoom";
import type { RoomInfo } from "../protocol";
import { RulesSummary } from "../setup";
import { StartBar } from "../setup/StartBar";
import type { MatchView } from "../table/feed";
import { Button, Failure, Page } from "../ui";
import { Confirm } from "../ui/Confirm";
import { playerId } from "./held";
import { Connected, useSeatRequest } from "./seat";
import { t } from "./text";

export function SlowLobby({ view, onLeave }: { view: MatchView; onLeave: () => void }) {
  const { state, seat, code } = view;
  const [leaving, setLeaving] = useState(false);
  const host = seat !== null && seat === state.host;
  const seats = (
    <>
      <RoomSeats
        room={state}
        mine={seat === null ? [] : [seat]}
        actions={(number, occupant) =>
          host && occupant && number !== seat && <RemovePlayer state={state} seat={number} />
        }
      />
      <p class="soft">{code ? t("can_go") : online("needs_invite")}</p>
      <Button icon="home" href="#/">
        {common("home")}
      </Button>
    </>
  );
  return (
    <WaitingRoom view={view} seats={seats}>
      <section class="card stack">
        <h2>{common("rules")}</h2>
        <RulesSummary setup={state} />
        {host && <BotFill game={state.game} />}
      </section>
      {code && (
        <Button kind="quiet" icon="leave" onClick={() => setLeaving(true)}>
          {online("give_up")}
        </Button>
      )}
      {leaving && (
        <Confirm
          title={online("give_up.title")}
          action={online("give_up")}
          danger
          run={onLeave}
          onClose={() => setLeaving(false)}
        >
          <p>{online("give_up.lobby")}</p>
        </Confirm>
      )}
    </WaitingRoom>
  );
}

export function SlowInvitation({ room, code }: { room: RoomInfo; code: string }) {
  const request = useSeatRequest();
  const own = room.seats.some((seat) => seat?.id === playerId() && !seat.left);
  const open = room.status === "waiting" && !own;
  const host = room.seats[room.host ?? -1];
  const headings = {
    waiting: host ? online("invites_you", { name: playerName(host.name) }) : online("invite"),
    playing: online("started_without"),
    finished: online("finished_without"),
    closed: online("lost.closed"),
  };
  return (
    <Page title={common(`game.${room.game}`)}>
      <section class="card stack invitation">
        <h2>{own && room.status !== "closed" ? t("own_match") : headings[room.status]}</h2>
        <RulesSummary setup={room} />
        {open ? (
          <Connected>
            <StartBar>
              <Failure text={request.failure} />
              <Button
                kind="primary"
                big
                busy={request.running}
                onClick={() => request.send({ type: "join", code })}
              >
                {online("take_seat")}
              </Button>
            </StartBar>
          </Connected>
        ) : (
          room.status !== "closed" && (
            <Button kind="primary" big href={`#${matchPath(room.match ?? "")}`}>
              {own ? t("since.look") : online("watch")}
            </Button>
          )
        )}
        <RoomSeats room={room} />
      </section>
    </Page>
  );
}
