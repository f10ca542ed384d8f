import { useBusy } from "../app/activity";
import { t as common } from "../app/text";
import { RulesSummary } from "../setup";
import type { MatchView } from "../table/feed";
import { Button, Failure, Page } from "../ui";
import { BotFill } from "./BotFill";
import { Invite } from "./Invite";
import { linkTrouble, Ready } from "./Ready";
import { RoomSeats } from "./RoomSeats";
import { feed, socket } from "./session";
import { TakeSeat } from "./TakeSeat";
import { t } from "./text";
import "./online.css";

interface LobbyProps {
  view: MatchView;
  /** The code that a watcher came by, which the server tells only to players. */
  invitedBy: string | null;
  onLeave: () => void;
}

export function Lobby({ view, invitedBy, onLeave }: LobbyProps) {
  const { state, seat, code } = view;
  const { away } = feed.presence.value;
  const hosting = seat !== null && seat === state.host;
  const standingIn = seat !== null && !hosting && away.includes(state.host ?? -1);
  useBusy(true);
  return (
    <Page title={common(`game.${state.game}`)} wide={code !== null}>
      <Failure text={linkTrouble()} />
      <div class={code ? "setup lobby" : "stack"}>
        {code && <Invite code={code} game={state.game} />}
        <div class="stack">
          <section class="card stack">
            <h2 aria-live="polite">
              {t("seats_free", { count: state.seats.filter((each) => !each).length })}
            </h2>
            <RoomSeats
              room={state}
              own={seat}
              away={away}
              onRemove={hosting ? (removed) => socket.send({ type: "remove", seat: removed }) : undefined}
            />
            {seat === null && !invitedBy && <p class="soft small">{t("needs_invite")}</p>}
          </section>
          {seat === null && invitedBy && (
            <Ready>
              <TakeSeat code={invitedBy} />
            </Ready>
          )}
          <section class="card stack">
            <h2>{common("rules")}</h2>
            <RulesSummary setup={state} />
          </section>
          <Button kind="quiet" icon="leave" onClick={onLeave}>
            {t("leave_room")}
          </Button>
          {(hosting || standingIn) && (
            <section class="card lobby-start">
              {standingIn && (
                <p class="small" role="status">
                  {t("host_away")}
                </p>
              )}
              <BotFill game={state.game} />
            </section>
          )}
        </div>
      </div>
    </Page>
  );
}
