/** Several people share one device: who holds it, and who needs it next. */

import { progressOf, seatNames } from "../boards";
import type { GameEvent, State } from "../protocol";
import { t } from "./text";
import { rankSoFar } from "./words";

/** People sit round a computer, and nobody passes it. */
const STAYS_PUT = "(pointer: fine) and (min-width: 700px)";

/** Whom to give the phone to, or nothing if the open turn is its holder's. The holder is whoever rolled on it last. */
export function handOver(state: State, events: GameEvent[], mine: number[]): string {
  const { turn } = state;
  if (turn?.action !== "roll" || !mine.includes(turn.seat) || matchMedia(STAYS_PUT).matches) return "";
  const rolls = events.filter((event) => event.type === "rolled");
  const holder = rolls.findLast(({ seat, by }) => !by && mine.includes(seat))?.seat ?? mine[0];
  return holder === turn.seat ? "" : t("hand_to", { name: seatNames(state)[turn.seat] ?? "" });
}

/** Who plays next on a shared device, while the turn is elsewhere. */
export function nextHere(state: State, events: GameEvent[], mine: number[]): string {
  const home = (seat: number) => progressOf(state, state.positions[seat] ?? 0).every((share) => share === 1);
  const plays = (seat: number) =>
    !rankSoFar(state, events, seat) && (state.options.partner_rolls || !home(seat));
  const wait = (seat: number) => (seat - (state.turn?.seat ?? 0) + state.players) % state.players;
  const [next] = mine.filter(plays).sort((a, b) => wait(a) - wait(b));
  return next === undefined ? "" : t("next_here", { name: seatNames(state)[next] ?? "" });
}
