import { type Stage, StageDie } from "../boards";
import type { State } from "../protocol";
import { type Actions, actsAsHost } from "./actions";
import { EmoteButton } from "./Emotes";
import type { TableProps } from "./props";
import { t } from "./text";
import { callToAct, outcome, seatNames, turnHint } from "./words";

type ControlsProps = TableProps & { state: State; stage: Stage; actions: Actions; onResult: () => void };

interface Prompt {
  headline: string;
  hint?: string;
  /** The one big button; without `act` it is dimmed. */
  label?: string;
  act?: () => void;
}

function prompt({ feed, mine, trouble, stalled, state, stage, actions, onResult }: ControlsProps): Prompt {
  const send = (type: "resume" | "unpause") => (stalled ? undefined : () => feed.transport.send({ type }));
  const label = mine.length ? t("roll") : undefined;
  const playing = t("turn_of", { name: seatNames(state)[stage.actor.value ?? state.turn?.seat ?? 0] ?? "" });
  if (!state.turn) {
    if (stage.busy.value) return { headline: playing, label };
    return { headline: outcome(state, mine), hint: trouble, label: t("result"), act: onResult };
  }
  if (trouble) return { headline: t("held_up"), hint: trouble, label };
  if (state.paused) {
    const mayResume = actsAsHost(state, mine, feed.presence.value.away);
    const resume = mayResume ? { label: t("unpause"), act: send("unpause") } : { label };
    return { headline: t("paused"), hint: t("paused.hint"), ...resume };
  }
  if (mine.some((seat) => state.seats[seat]?.auto)) {
    return { headline: t("auto_on"), hint: t("auto_on.hint"), label: t("back"), act: send("resume") };
  }
  const call = callToAct(state, mine);
  if (!call) return { headline: playing, hint: mine.length ? undefined : t("watching"), label };
  const choosing = state.turn.action === "move";
  return { headline: call, hint: turnHint(state), label: choosing ? t("pick") : label, act: actions.roll };
}

const DOUBLE_CLICK = 2;

/** The die, what is asked of the player, and one button that stays put so that it keeps the focus. */
export function Controls(props: ControlsProps) {
  const { feed, mine, online, trouble, state, stage, actions } = props;
  const { headline, hint, label, act } = prompt(props);
  // The second half of a double click must not spend a bonus roll.
  const once = (action?: () => void) => (event: MouseEvent) => event.detail !== DOUBLE_CLICK && action?.();
  return (
    <div class={label ? "controls" : "controls watching"} data-turn={state.turn?.id}>
      <div class={trouble ? "prompt troubled" : "prompt"} role={trouble ? "alert" : undefined}>
        <p class="headline">{headline}</p>
        <p class="hint">{hint}</p>
      </div>
      <button type="button" class="die-button" tabIndex={-1} aria-hidden="true" onClick={once(actions.roll)}>
        <StageDie stage={stage} seats={state.seats} />
      </button>
      {label && (
        <button
          id="act"
          type="button"
          class="button primary big"
          aria-disabled={!act}
          aria-keyshortcuts={actions.roll && "R Space"}
          onClick={once(act)}
        >
          {label}
        </button>
      )}
      {online && mine.length > 0 && <EmoteButton feed={feed} />}
    </div>
  );
}
