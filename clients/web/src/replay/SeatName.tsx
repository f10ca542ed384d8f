import "./seat-name.css";
import { SeatBadge } from "../boards/Token";
import type { State } from "../protocol";

export function namesAt(state: State): string[] {
  return state.seats.map((seat) => seat?.name ?? "");
}

export function SeatName({ state, seat }: { state: State; seat: number }) {
  return (
    <span class="named-seat">
      <SeatBadge setup={state} seat={seat} look={state.seats[seat]?.look} />
      <bdi>{state.seats[seat]?.name}</bdi>
    </span>
  );
}
