/** The screen of a match in play, online and offline alike. */

import { useLayoutEffect, useState } from "preact/hooks";
import { useBusy } from "../app/activity";
import { announce } from "../app/announcements";
import { pace } from "../app/settings";
import { t as common } from "../app/text";
import { Board, boardRatio, describePosition, seatNames } from "../boards";
import type { Move } from "../protocol";
import { useTitle } from "../ui";
import { useActions, useShortcuts } from "./actions";
import { BigDie, dieOnlyIn } from "./BigDie";
import { Controls } from "./Controls";
import { Reactions } from "./Emotes";
import type { MatchView } from "./feed";
import { MoveLog } from "./MoveLog";
import { useNarration } from "./narration";
import type { TableProps } from "./props";
import { Result } from "./Result";
import { Seats } from "./Seats";
import { useScene } from "./scene";
import { Toolbar } from "./Toolbar";
import { t } from "./text";
import { useWakeLock } from "./wakeLock";
import "./seats.css";
import "./controls.css";
import "./panels.css";
import "./result.css";
import "./layout.css";
import "./big-die.css";

/** The board has its moment before the result covers it. */
const CELEBRATION_MS = 900;
const CORNERS = 4;
const LINES_BESIDE_BOARD = 16;

export function Table(props: TableProps) {
  const view = props.feed.view.value;
  return view && <Seated key={view.match} {...props} view={view} />;
}

function Seated({ view, ...props }: TableProps & { view: MatchView }) {
  const { scene, timeline, seq } = useScene(props, view);
  const { state, stage, events } = scene;
  const actions = useActions(scene, timeline.ahead.value);
  const [pointed, setPointed] = useState<Move | null>(null);
  const over = state.status === "finished";
  const [resultOpen, setResultOpen] = useState(false);
  useLayoutEffect(() => {
    if (!over) return setResultOpen(false);
    const timer = setTimeout(() => setResultOpen(true), CELEBRATION_MS * pace.peek());
    return () => clearTimeout(timer);
  }, [over]);
  const viewer = props.mine[0] ?? null;
  const names = seatNames(state);
  useTitle(common(`game.${state.game}`));
  useBusy(state.status === "playing");
  useWakeLock(state.status === "playing" && !state.paused);
  useNarration(scene, timeline.shown.value);
  useShortcuts(actions, () => announce(describePosition(state, names, state.positions)));

  const controls = (
    <Controls {...scene} actions={actions} onPoint={setPointed} onResult={() => setResultOpen(true)} />
  );
  const result = over && resultOpen && <Result {...scene} onClose={() => setResultOpen(false)} />;
  const room = props.mine.length > 0 ? view.code : null;
  if (room && dieOnlyIn.value === room) {
    return (
      <div class="table die-only baize" data-status={state.status}>
        <Toolbar {...scene} room={null} />
        <BigDie {...scene} actions={actions} />
        {controls}
        {result}
      </div>
    );
  }
  return (
    <div
      class={state.players > CORNERS ? "table large baize" : "table baize"}
      data-status={state.status}
      style={{ "--ratio": boardRatio(state) }}
    >
      <Toolbar {...scene} room={room} />
      <Seats {...scene} viewer={viewer} chances={props.feed.chancesAt(seq)} onRoll={actions.tap} />
      {controls}
      <div class="table-board">
        <Board
          setup={state}
          stage={stage}
          seats={state.seats}
          names={names}
          viewer={viewer}
          turn={state.turn}
          pointed={pointed}
          onPick={actions.pick}
        />
      </div>
      <section class="table-log" aria-label={t("panel.log")}>
        <MoveLog state={state} events={events} limit={LINES_BESIDE_BOARD} />
      </section>
      {props.online && props.mine.length > 0 && <Reactions feed={props.feed} />}
      {result}
    </div>
  );
}
