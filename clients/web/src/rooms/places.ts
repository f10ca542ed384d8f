/** Who sits where in a private room, and what this device may do about it. */

import { teamSeats } from "../boards";
import { playerName } from "../i18n/names";
import type { RoomInfo, Seat, Setup } from "../protocol";
import type { MatchView } from "../table/feed";

/** The seats played on this device, its player's own first. */
export function ownSeats({ seat, state }: MatchView): number[] {
  const own = state.seats[seat ?? -1];
  if (seat === null || !own || own.left) return [];
  return [seat, ...state.seats.flatMap((each, number) => (each?.owner === own.id ? [number] : []))];
}

export interface Powers {
  host: boolean;
  /** The host, or any player while the host is away. */
  arranges: boolean;
}

export function powers(view: MatchView, presence: { away: number[]; host_away?: boolean }): Powers {
  const { seat, code, state } = view;
  // Without a seat, only the host is told the code.
  const host = seat === null ? code !== null : seat === state.host;
  const hostAway = state.host === null ? !!presence.host_away : presence.away.includes(state.host);
  return { host, arranges: host || (seat !== null && hostAway) };
}

/** Counted from 1; null where everyone plays alone. */
export function teamNumber(setup: Setup, seat: number): number | null {
  const [first, partner] = teamSeats(setup, seat);
  return first === undefined || partner === undefined ? null : first + 1;
}

export const occupantName = (seat: Seat) => playerName((seat.kept_for ?? seat).name);

/** The seat that this player left, or that a bot keeps for them; -1 if none. */
export function keptSeat({ seats }: RoomInfo, player: string | null): number {
  return seats.findIndex((seat) => seat && (seat.left ? seat.id : seat.kept_for?.id) === player);
}

/** Rounds won this evening by each seat; nothing until there has been more than this one round. */
export function seatScores({ seats, room, status }: MatchView["state"]): number[] | undefined {
  const score = room?.score ?? [];
  if (!score.some(({ played }) => played > (status === "finished" ? 1 : 0))) return undefined;
  return seats.map((seat) => score.find(({ id }) => id === seat?.id)?.wins ?? 0);
}
