/** The screen of a match in play, online and offline alike. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useBusy } from "../app/activity";
import { announce } from "../app/announcements";
import { pace } from "../app/settings";
import { t as common } from "../app/text";
import { Board, boardRatio, describePosition, Stage, seatNames } from "../boards";
import type { Move } from "../protocol";
import { useTitle } from "../ui";
import { useActions, useShortcuts } from "./actions";
import { Controls } from "./Controls";
import { Reactions } from "./Emotes";
import type { MatchView } from "./feed";
import { MoveLog } from "./MoveLog";
import { useNarration } from "./narration";
import type { Scene, TableProps } from "./props";
import { Result } from "./Result";
import { Seats } from "./Seats";
import { Toolbar } from "./Toolbar";
import { t } from "./text";
import { Timeline } from "./timeline";
import { useWakeLock } from "./wakeLock";
import "./seats.css";
import "./controls.css";
import "./panels.css";
import "./result.css";
import "./layout.css";

/** The board has its moment before the result covers it. */
const CELEBRATION_MS = 900;
const CORNERS = 4;
const LINES_BESIDE_BOARD = 16;

export function Table(props: TableProps) {
  const view = props.feed.view.value;
  return view && <Seated key={view.match} {...props} view={view} />;
}

function useTimeline(props: TableProps, stage: Stage): Timeline {
  const current = useRef(props);
  current.current = props;
  const timeline = useMemo(() => new Timeline(stage, () => current.current), [props.feed, stage]);
  useLayoutEffect(() => timeline.start(), [timeline]);
  return timeline;
}

function Seated({ view, ...props }: TableProps & { view: MatchView }) {
  const stage = useMemo(() => props.stage ?? new Stage(), [props.stage]);
  const timeline = useTimeline(props, stage);
  const { state, seq } = timeline.shown.value.at(-1) ?? view;
  const ahead = timeline.ahead.value;
  // The owner counts a round as soon as it is decided, which is before the winning die has landed.
  const score = useRef(props.score);
  if (ahead.length === 0) score.current = props.score;
  const events = timeline.events.value;
  const scene: Scene = { ...props, score: score.current, stage, state, events, latest: view.state };

  const actions = useActions(scene, ahead);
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

  return (
    <div
      class={state.players > CORNERS ? "table large baize" : "table baize"}
      data-status={state.status}
      style={{ "--ratio": boardRatio(state) }}
    >
      <Toolbar {...scene} />
      <Seats {...scene} viewer={viewer} chances={props.feed.chancesAt(seq)} onRoll={actions.tap} />
      <Controls {...scene} actions={actions} onPoint={setPointed} onResult={() => setResultOpen(true)} />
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
      {over && resultOpen && <Result {...scene} onClose={() => setResultOpen(false)} />}
    </div>
  );
}
