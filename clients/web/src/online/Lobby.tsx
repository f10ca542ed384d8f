import { useBusy } from "../app/activity";
import { t as common } from "../app/text";
import { RulesSummary } from "../setup";
import type { MatchView } from "../table/feed";
import { Button, Failure, Page } from "../ui";
import { BotFill } from "./BotFill";
import { Invite } from "./Invite";
import { linkTrouble } from "./Ready";
import { RoomSeats } from "./RoomSeats";
import { feed, socket } from "./session";
import { t } from "./text";
import "./online.css";

export function Lobby({ view, onLeave }: { view: MatchView; onLeave: () => void }) {
  const { state, seat, code } = view;
  const hosting = seat !== null && seat === state.host;
  useBusy(true);
  return (
    <Page title={common(`game.${state.game}`)} wide={code !== null}>
      <Failure text={linkTrouble()} />
      <div class={code ? "setup" : "stack"}>
        {code && <Invite code={code} game={state.game} />}
        <div class="stack">
          <section class="card stack">
            <h2 aria-live="polite">
              {t("seats_free", { count: state.seats.filter((each) => !each).length })}
            </h2>
            <RoomSeats
              room={state}
              own={seat}
              away={feed.presence.value.away}
              onRemove={hosting ? (removed) => socket.send({ type: "remove", seat: removed }) : undefined}
            />
            {hosting && <BotFill game={state.game} />}
          </section>
          <section class="card stack">
            <h2>{common("rules")}</h2>
            <RulesSummary setup={state} />
          </section>
          <Button kind="quiet" icon="leave" onClick={onLeave}>
            {t("leave_room")}
          </Button>
        </div>
      </div>
    </Page>
  );
}
