/** The parts that show a player, on a seat's card and on the podium. */

import { Avatar, progressOf, SeatBadge, standing } from "../boards";
import type { State } from "../protocol";

interface PlayerProps {
  state: State;
  seat: number;
}

/** The player's face, with the token that they play. */
export function Portrait({ state, seat }: PlayerProps) {
  const player = state.seats[seat];
  return (
    <span class={player?.left ? "portrait gone" : "portrait"}>
      {player && <Avatar player={player} />}
      <SeatBadge setup={state} seat={seat} look={player?.look} />
    </span>
  );
}

/** How far a seat has come: in words, and as a bar for each token. */
export function Progress({ state, seat }: PlayerProps) {
  const place = state.positions[seat] ?? 0;
  return (
    <span class="progress">
      <span class="standing">{standing(state, place)}</span>
      <span class="bars" aria-hidden="true">
        {progressOf(state, place).map((share, token) => (
          <i key={token} class={share === 1 ? "full" : undefined} style={{ "--share": share }} />
        ))}
      </span>
    </span>
  );
}
