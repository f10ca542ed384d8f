import { Die, StageDie, seatClass } from "../boards";
import type { Scene } from "../table/props";

/** The die, on the colour of whoever rolled it. */
export function LastRoll({ state, stage }: Pick<Scene, "state" | "stage">) {
  const rolled = stage.die.value.seat;
  return (
    state.turn && (
      <span class={`tv-die ${seatClass(state, rolled ?? state.turn.seat)}`}>
        {rolled === null ? <Die face={0} /> : <StageDie stage={stage} seats={state.seats} />}
      </span>
    )
  );
}
