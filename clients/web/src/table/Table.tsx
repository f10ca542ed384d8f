/** The screen of a match in play, online and offline alike. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useBusy } from "../app/activity";
import { pace } from "../app/settings";
import { t as common } from "../app/text";
import { Board, boardRatio, describePosition, Stage } from "../boards";
import { useTitle } from "../ui";
import { Announcer, announce } from "./Announcer";
import { useActions, useShortcuts } from "./actions";
import { Controls } from "./Controls";
import type { MatchView } from "./feed";
import { MoveLog } from "./MoveLog";
import type { TableProps } from "./props";
import { Result } from "./Result";
import { Seats } from "./Seats";
import { useStory } from "./story";
import { Toolbar } from "./Toolbar";
import { t } from "./text";
import { seatNames } from "./words";
import "./layout.css";
import "./panels.css";

/** The board has its moment before the result covers it. */
const CELEBRATION_MS = 900;
const LINES_BESIDE_BOARD = 16;

export function Table(props: TableProps) {
  const view = props.feed.view.value;
  return view && <Seated {...props} view={view} />;
}

function Seated({ view, ...props }: TableProps & { view: MatchView }) {
  const { state } = view;
  const stage = useMemo(() => props.stage ?? new Stage(), [props.stage]);
  const events = useStory(props, stage);
  const actions = useActions(props, state, stage);
  const over = state.status === "finished" && stage.settled.value?.status === "finished";
  const [resultOpen, setResultOpen] = useState(false);
  useLayoutEffect(() => {
    if (!over) return setResultOpen(false);
    const timer = setTimeout(() => setResultOpen(true), CELEBRATION_MS * pace.peek());
    return () => clearTimeout(timer);
  }, [over]);
  const viewer = props.mine[0] ?? null;
  useTitle(common(`game.${state.game}`));
  useBusy(state.status === "playing");
  useShortcuts(actions, () => announce(describePosition(state, seatNames(state), state.positions)));

  const shared = { ...props, state, stage };
  return (
    <div class="table baize" data-status={state.status} style={{ "--ratio": boardRatio(state.game) }}>
      <Toolbar {...shared} events={events} />
      <Seats {...shared} viewer={viewer} />
      <Controls {...shared} actions={actions} onResult={() => setResultOpen(true)} />
      <div class="table-board">
        <Board
          setup={state}
          stage={stage}
          seats={state.seats}
          viewer={viewer}
          turn={state.turn}
          onPick={actions.pick}
        />
      </div>
      <section class="table-log" aria-label={t("panel.log")}>
        <MoveLog state={state} events={events} limit={LINES_BESIDE_BOARD} />
      </section>
      <Announcer {...shared} />
      {over && resultOpen && <Result {...shared} onClose={() => setResultOpen(false)} />}
    </div>
  );
}
