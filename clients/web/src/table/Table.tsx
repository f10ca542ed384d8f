/** The screen of a match in play, online and offline alike. */

import { useMemo, useState } from "preact/hooks";
import { useBusy } from "../app/activity";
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

const LINES_BESIDE_BOARD = 16;

export function Table(props: TableProps) {
  const view = props.feed.view.value;
  return view && <Seated {...props} view={view} />;
}

function Seated({ view, ...props }: TableProps & { view: MatchView }) {
  const { match, state } = view;
  const stage = useMemo(() => props.stage ?? new Stage(), [props.stage]);
  const events = useStory(props, stage);
  const actions = useActions(props, state, stage);
  const [resultSeen, setResultSeen] = useState<string | null>(null);
  const over = state.status === "finished" && stage.settled.value?.status === "finished";
  const viewer = props.mine[0] ?? null;
  useTitle(common(`game.${state.game}`));
  useBusy(state.status === "playing");
  useShortcuts(actions, () => announce(describePosition(state, seatNames(state), state.positions)));

  const shared = { ...props, state, stage };
  return (
    <div class="table baize" data-status={state.status} style={{ "--ratio": boardRatio(state.game) }}>
      <Toolbar {...shared} events={events} />
      <Seats {...shared} viewer={viewer} />
      <Controls {...shared} actions={actions} onResult={() => setResultSeen(null)} />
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
      {over && resultSeen !== match && <Result {...shared} onClose={() => setResultSeen(match)} />}
    </div>
  );
}
