import { useLayoutEffect, useRef } from "preact/hooks";
import { navigate } from "../app/router";
import { SeatBadge, seatClass, seatNames } from "../boards";
import type { Move } from "../protocol";
import { type Actions, actsAsHost } from "./actions";
import { Countdown } from "./Countdown";
import { EmoteButton } from "./Emotes";
import { handOver, nextHere } from "./handover";
import { Moves } from "./Moves";
import type { Scene } from "./props";
import { t } from "./text";
import { callToAct, earlyFinish, outcome, playsFor, serverRolls, teamsInWords, turnHint } from "./words";

type ControlsProps = Scene & { actions: Actions; onPoint: (move: Move | null) => void; onResult: () => void };

interface Prompt {
  headline: string;
  hint?: string;
  /** The seat that the device must be handed to. */
  taker?: number;
  /** The one big button; without `act` it is dimmed. */
  label?: string;
  act?: () => void;
}

const stepAway = () => navigate("/");

function prompt({
  feed,
  mine,
  trouble,
  stalled,
  state,
  events,
  stage,
  actions,
  onResult,
}: ControlsProps): Prompt {
  const send = (type: "resume" | "unpause") => (stalled ? undefined : () => feed.transport.send({ type }));
  const label = mine.length ? t("roll") : undefined;
  if (!state.turn)
    return { headline: outcome(state, mine), hint: trouble, label: t("result"), act: onResult };
  if (trouble) return { headline: t("held_up"), hint: trouble, label };
  if (state.paused) {
    const mayResume = actsAsHost(state, mine, feed.presence.value.away);
    const resume = mayResume ? { label: t("unpause"), act: send("unpause") } : { label };
    return {
      headline: t("paused"),
      hint: t(state.tournament ? "paused.organiser" : "paused.hint"),
      ...resume,
    };
  }
  const finished = earlyFinish(state, events, mine);
  if (finished) return { headline: finished, hint: t("playing_on") };
  if (mine.some((seat) => state.seats[seat]?.auto)) {
    return { headline: t("auto_on"), hint: t("auto_on.hint"), label: t("back"), act: send("resume") };
  }
  const call = callToAct(state, mine);
  if (!call && state.slow && mine.length > 0) {
    const own = mine.includes(state.turn.seat);
    const headline = own
      ? t("slow.rolling")
      : t("turn_of", { name: seatNames(state)[state.turn.seat] ?? "" });
    const waits = !serverRolls(state);
    return {
      headline,
      hint: t(waits ? "slow.can_go" : "slow.rolls"),
      label: t("slow.done"),
      act: waits ? stepAway : undefined,
    };
  }
  if (!call) {
    const headline = t("turn_of", { name: seatNames(state)[state.turn.seat] ?? "" });
    if (playsFor(state)) return { headline, hint: playsFor(state), label };
    if (mine.length > 1) return { headline, hint: nextHere(state, events, mine), label };
    return { headline, hint: mine.length ? teamsInWords(state, mine) : t("watching"), label };
  }
  const hint = stage.busy.value ? undefined : turnHint(state);
  const passing = handOver(state, events, mine);
  return {
    headline: passing || call,
    hint,
    taker: passing ? state.turn.seat : undefined,
    label,
    act: actions.roll,
  };
}

/** What is asked of the player, and under it one big button, or a button for each move. */
export function Controls(props: ControlsProps) {
  const { feed, mine, online, trouble, stalled, state, latest, actions, onPoint } = props;
  const { headline, hint, taker, label, act } = prompt(props);
  const { turn } = state;
  const choosing = actions.pick && turn?.moves;
  const timed = !stalled && latest.turn?.deadline && mine.includes(latest.turn.seat);

  // A lobby, a result or a move's button takes the keyboard's place with it when it goes.
  const action = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement?.closest(".table, dialog")) return;
    const target = action.current?.querySelector<HTMLElement>("#act, .moves") ?? action.current;
    target?.focus({ preventScroll: true });
  }, [choosing, !label]);

  return (
    <div class={`controls ${turn ? seatClass(state, turn.seat) : ""}`} data-turn={turn?.id}>
      <div class={trouble ? "prompt troubled" : "prompt"} role={trouble ? "alert" : undefined}>
        <p key={taker} class={taker === undefined ? "headline" : "headline hand-over"}>
          {taker !== undefined && <SeatBadge setup={state} seat={taker} />}
          {headline}
        </p>
        <p class="hint">{hint}</p>
      </div>
      {online && mine.length > 0 && <EmoteButton feed={feed} />}
      <div ref={action} class="action" tabIndex={-1}>
        {choosing ? (
          <Moves key={turn.id} state={state} turn={turn} onPick={actions.pick} onPoint={onPoint} />
        ) : (
          label && (
            <button
              id="act"
              type="button"
              class="button primary big"
              aria-disabled={!act}
              aria-keyshortcuts={actions.roll && "R Space"}
              onClick={act && act !== actions.roll ? act : actions.tap}
            >
              {label}
            </button>
          )
        )}
        {timed && <Countdown key={latest.turn?.id} {...props} own />}
      </div>
    </div>
  );
}
