import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Stage } from "../boards";
import type { MatchView } from "./feed";
import type { Scene, TableProps } from "./props";
import { Timeline } from "./timeline";

/** Plays a feed on a stage, and gives the match as far as that has shown it. */
export function useScene(props: TableProps, view: MatchView) {
  const stage = useMemo(() => props.stage ?? new Stage(), [props.stage]);
  const current = useRef(props);
  current.current = props;
  const timeline = useMemo(() => new Timeline(stage, () => current.current), [props.feed, stage]);
  useLayoutEffect(() => timeline.start(), [timeline]);

  const { state, seq } = timeline.shown.value.at(-1) ?? view;
  // The owner counts a round as soon as it is decided, which is before the winning die has landed.
  const score = useRef(props.score);
  if (timeline.ahead.value.length === 0) score.current = props.score;
  const events = timeline.events.value;
  const scene: Scene = { ...props, score: score.current, stage, state, events, latest: view.state };
  return { scene, timeline, seq };
}
