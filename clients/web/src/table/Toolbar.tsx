/** The table's title bar and what opens from it, none of which leaves the match. */

import { useState } from "preact/hooks";
import { sound } from "../app/settings";
import { Slot } from "../app/slots";
import { t as common } from "../app/text";
import { describePosition, seatNames } from "../boards";
import { LookPreferences, PlayPreferences } from "../settings/Preferences";
import { RulesSummary } from "../setup/RulesSummary";
import { Button, Dialog, Icon, IconButton } from "../ui";
import { Confirm } from "../ui/Confirm";
import { actsAsHost } from "./actions";
import { WithTv } from "./BigDie";
import { SET_AUTO_REF } from "./feed";
import { MoveLog } from "./MoveLog";
import type { Scene } from "./props";
import { t } from "./text";
import { earlyFinish, teamsInWords } from "./words";

type Panel = "menu" | "rules" | "log" | "position" | "settings" | "tv";

/** `room` is the code of a room that a TV could show in place of this screen. */
type ToolbarProps = Scene & { room: string | null };

export function Toolbar(props: ToolbarProps) {
  const { feed, mine, online, tools, onLeave, state, events } = props;
  const [panel, setPanel] = useState<Panel | "leave" | null>(null);
  const { watchers } = feed.presence.value;
  const givesUpSeat =
    online &&
    mine.length > 0 &&
    state.status === "playing" &&
    !state.paused &&
    !earlyFinish(state, events, mine);
  const titles = { rules: common("rules"), settings: common("settings") };
  return (
    <div class="toolbar">
      {state.slow ? (
        <IconButton icon="home" label={common("home")} href="#/" />
      ) : (
        <IconButton
          icon="leave"
          label={t("leave")}
          onClick={givesUpSeat ? () => setPanel("leave") : onLeave}
        />
      )}
      <h1>{props.title ?? common(`game.${state.game}`)}</h1>
      {watchers > 0 && (
        <span class="watchers" title={common("watchers", { count: watchers })}>
          <Icon name="eye" />
          <span aria-hidden="true">{watchers}</span>
          <span class="sr-only">{common("watchers", { count: watchers })}</span>
        </span>
      )}
      {tools}
      <IconButton icon="book" class="roomy" label={titles.rules} onClick={() => setPanel("rules")} />
      <IconButton
        icon={sound.value ? "sound" : "mute"}
        label={t(sound.value ? "mute" : "unmute")}
        onClick={() => {
          sound.value = !sound.value;
        }}
      />
      <IconButton icon="menu" label={t("panel.menu")} onClick={() => setPanel("menu")} />
      {panel === "leave" && (
        <Confirm
          title={t("panel.leave")}
          action={t("leave.confirm")}
          cancel={t("stay")}
          danger
          run={onLeave}
          onClose={() => setPanel(null)}
        >
          <p>{t(state.tournament ? "leave.tournament" : state.room ? "leave.room" : "leave.text")}</p>
        </Confirm>
      )}
      {panel && panel !== "leave" && (
        <Dialog
          key={panel}
          title={panel === "rules" || panel === "settings" ? titles[panel] : t(`panel.${panel}`)}
          onClose={() => setPanel(null)}
        >
          <Contents {...props} panel={panel} show={setPanel} />
        </Dialog>
      )}
    </div>
  );
}

function Contents(props: ToolbarProps & { panel: Panel; show: (panel: Panel | "leave" | null) => void }) {
  const { state, events, panel, show } = props;
  const teams = teamsInWords(state, props.mine);
  switch (panel) {
    case "rules":
      return (
        <>
          <p>{t(`basics.${state.game}`)}</p>
          {teams && <p>{teams}</p>}
          <RulesSummary setup={props.online ? state : { ...state, turn_seconds: undefined }} />
          <p class="soft small">{t("keys")}</p>
        </>
      );
    case "log":
      return <MoveLog state={state} events={events} />;
    case "position":
      return <p role="status">{describePosition(state, seatNames(state), state.positions)}</p>;
    case "settings":
      return (
        <>
          <PlayPreferences />
          <LookPreferences />
        </>
      );
    case "tv":
      return props.room && <WithTv room={props.room} done={() => show(null)} />;
    case "menu":
      return (
        <div class="menu">
          <HostControls {...props} done={() => show(null)} />
          {props.room && (
            <Button icon="screen" onClick={() => show("tv")}>
              {t("panel.tv")}
            </Button>
          )}
          <Button icon="book" onClick={() => show("rules")}>
            {common("rules")}
          </Button>
          <Button icon="list" onClick={() => show("log")}>
            {t("panel.log")}
          </Button>
          <Button icon="speech" onClick={() => show("position")}>
            {t("panel.position")}
          </Button>
          <Button icon="settings" onClick={() => show("settings")}>
            {common("settings")}
          </Button>
          {state.slow && state.turn && props.mine.length > 0 && (
            <Button icon="leave" onClick={() => show("leave")}>
              {t("slow.give_up")}
            </Button>
          )}
          {props.menu}
          <Slot name="links" />
        </div>
      );
  }
}

function HostControls({ feed, mine, online, stalled, state, done }: Scene & { done: () => void }) {
  const { away } = feed.presence.value;
  if (!online || state.slow || state.status !== "playing" || !actsAsHost(state, mine, away)) return null;
  const command = (message: Parameters<typeof feed.transport.send>[0]) => () => {
    feed.transport.send(message);
    done();
  };
  const pause = state.paused ? "unpause" : "pause";
  return (
    <>
      {(state.paused || mine.includes(state.host ?? -1)) && (
        <Button icon={state.paused ? "play" : "pause"} disabled={stalled} onClick={command({ type: pause })}>
          {t(pause)}
        </Button>
      )}
      {state.seats.map(
        (seat, number) =>
          seat &&
          (away.includes(number) || state.turn?.seat === number) &&
          !(seat.bot || seat.auto || mine.includes(number)) && (
            <Button
              key={number}
              icon="repeat"
              disabled={stalled}
              onClick={command({ type: "set_auto", seat: number, ref: SET_AUTO_REF })}
            >
              {t("set_auto", { name: seatNames(state)[number] ?? "" })}
            </Button>
          ),
      )}
    </>
  );
}
