import "./seat-name.css";
import { SeatBadge } from "../boards/Token";
import { seatNames } from "../boards/words";
import type { State } from "../protocol";

export function SeatName({ state, seat }: { state: State; seat: number }) {
  return (
    <span class="named-seat">
      <SeatBadge setup={state} seat={seat} look={state.seats[seat]?.look} />
      <bdi>{seatNames(state)[seat]}</bdi>
    </span>
  );
}
