import type { ComponentChildren } from "preact";
import type { Stage } from "../boards";
import type { GameEvent, MatchRecord, State } from "../protocol";
import type { MatchFeed } from "./feed";

/** What the table screen needs, online and offline alike. It sends `roll`, `move`, `resume` and `rematch`. */
export interface TableProps {
  /** Must hold a view already. */
  feed: MatchFeed;
  /** The seats played on this device: none for a watcher, several for pass-and-play. */
  mine: number[];
  /** The animation player, for an owner that paces bots by it. The table drives it; by default it makes its own. */
  stage?: Stage;
  /** Called by the Leave button. */
  onLeave: () => void;
  /** The match's events so far, to fill the move log after a snapshot. */
  history?: () => Promise<Pick<MatchRecord, "seq" | "events">>;
  /** Rounds won by each seat. */
  score?: number[];
  /** In place of the game's name. */
  title?: ComponentChildren;
  /** Extra buttons for the toolbar: `IconButton`s. */
  tools?: ComponentChildren;
  /** Extra rows for the table's menu. */
  menu?: ComponentChildren;
  /** Buttons that lead on from the result, after the rematch's or, with `noRematch`, in its place. */
  onward?: ComponentChildren;
  noRematch?: boolean;
  /** Shown with the result, under the ranks: the proof, a link to the replay. */
  afterMatch?: ComponentChildren;
  /** The time on the clock that deadlines are set by. */
  now?: () => number;
  /** True while commands cannot be delivered. */
  stalled?: boolean;
  /** What is wrong with the connection, in words. */
  trouble?: string;
  /** Other people are at the table: offers emotes and the host's controls, and asks before leaving. */
  online?: boolean;
}

/** What the parts of the table share. */
export interface Scene extends TableProps {
  stage: Stage;
  /** The present, which is what the board has shown. */
  state: State;
  /** The events that led to it. */
  events: GameEvent[];
  /** What the server last said. Only timers and commands may go by it. */
  latest: State;
}
