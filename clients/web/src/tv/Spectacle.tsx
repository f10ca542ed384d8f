/** A match for a room full of people: the board as large as the screen, and beside it the die and the players. */

import type { ComponentChildren } from "preact";
import { t as common } from "../app/text";
import { seatClass, seatNames } from "../boards";
import { winners } from "../boards/places";
import { Countdown } from "../table/Countdown";
import type { MatchFeed, MatchView } from "../table/feed";
import { useNarration } from "../table/narration";
import type { Scene } from "../table/props";
import { useScene } from "../table/scene";
import { t as tableText } from "../table/text";
import { outcome, playsFor, tell } from "../table/words";
import { Icon } from "../ui";
import { LastRoll } from "./LastRoll";
import { NamedBoard } from "./NamedBoard";
import { Scoreboard } from "./Scoreboard";
import { t } from "./text";
import "../table/seats.css";
import "../table/controls.css";
import "./tv.css";

const LONG_HEADLINE = 24;

interface SpectacleProps {
  feed: MatchFeed;
  view: MatchView;
  now?: () => number;
  /** What is wrong with the connection, in words. */
  trouble?: string;
  /** Buttons for the heading. */
  tools?: ComponentChildren;
  /** Shown under the players, such as the way to join. */
  children?: ComponentChildren;
}

/** Give it the match as its `key`. */
export function Spectacle({ feed, view, now, trouble, tools, children }: SpectacleProps) {
  const { scene, timeline } = useScene({ feed, now, trouble, mine: [], onLeave() {} }, view);
  const { state, stage } = scene;
  useNarration(scene, timeline.shown.value);
  const game = common(`game.${state.game}`);
  return (
    <div class="spectacle" data-status={state.status}>
      <NamedBoard table={state} stage={stage} />
      <div class="tv-side">
        <header>
          <h1>
            <bdi>{state.room?.name || game}</bdi>
            <small>{t(state.room?.name ? "game_round" : "round", { game, round: state.round })}</small>
          </h1>
          {tools}
        </header>
        <Call {...scene} />
        <Scoreboard {...scene} />
        {children}
      </div>
    </div>
  );
}

function words({ state, events, trouble }: Scene): [headline: string, hint: string] {
  const { turn, status } = state;
  if (trouble) return [tableText("held_up"), trouble];
  if (status === "waiting") {
    const free = state.seats.filter((seat) => !seat).length;
    return [t("lobby"), free ? t("free_seats", { count: free }) : t("host_starts")];
  }
  if (!turn) return [state.ranks ? outcome(state, []) : t("between"), t("next_round")];
  if (state.paused) return [tableText("paused"), tableText("paused.hint")];
  const name = seatNames(state)[turn.seat] ?? "";
  const news = events.findLast((event) => event.type !== "seated" && tell(state, event));
  const hint = turn.moves ? t("choosing", { die: turn.die ?? "" }) : news ? tell(state, news) : "";
  return [tableText("turn_of", { name }), playsFor(state) || hint];
}

/** The die, and what is happening in a line or two. */
function Call(scene: Scene) {
  const { state, latest, stage, trouble } = scene;
  const [headline, hint] = words(scene);
  const seat = state.turn?.seat ?? winners(state)[0];
  return (
    <div class={`tv-call ${seat === undefined ? "" : seatClass(state, seat)}`}>
      <LastRoll state={state} stage={stage} />
      {!state.turn && seat !== undefined && <Icon name="trophy" />}
      <div role={trouble ? "alert" : undefined}>
        <p class={headline.length > LONG_HEADLINE ? "headline long" : "headline"}>{headline}</p>
        <p class="hint">{hint}</p>
      </div>
      {!trouble && !!latest.turn?.deadline && <Countdown key={latest.turn.id} {...scene} own={false} />}
    </div>
  );
}
