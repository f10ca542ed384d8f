/** Who sits where in a private room, and what this device may do about it. */

import { teamSeats } from "../boards";
import { seatNames } from "../boards/words";
import type { RoomInfo, Setup } from "../protocol";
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
  /** May lock the room and remove people: the host, or any player while a host with no seat is away. */
  keepsDoor: boolean;
}

export function powers(view: MatchView, presence: { away: number[]; host_away?: boolean }): Powers {
  const { seat, code, state } = view;
  // Without a seat, only the host is told the code.
  const host = seat === null ? code !== null : seat === state.host;
  const hostAway = state.host === null ? !!presence.host_away : presence.away.includes(state.host);
  const arranges = host || (seat !== null && hostAway);
  return { host, arranges, keepsDoor: host || (arranges && state.host === null) };
}

/** Counted from 1; null where everyone plays alone. */
export function teamNumber(setup: Setup, seat: number): number | null {
  const [first, partner] = teamSeats(setup, seat);
  return first === undefined || partner === undefined ? null : first + 1;
}

/** Whose a seat is, which for a kept seat is not the bot's. Namesakes are told apart by their colours. */
export function occupantName(room: RoomInfo, number: number): string {
  return seatNames({ ...room, seats: room.seats.map((seat) => seat?.kept_for ?? seat) })[number] ?? "";
}

/** Whether a bot has this seat, and has yet to finish. */
export function mayTakeOver({ seats, room }: RoomInfo, number: number): boolean {
  return !!seats[number]?.bot && !room?.finished_bots?.includes(number);
}

/** The seat that this player left, or that a bot keeps for them; -1 if none. */
export function keptSeat(room: RoomInfo, player: string | null): number {
  return room.seats.findIndex((seat, number) =>
    seat?.left ? seat.id === player : seat?.kept_for?.id === player && mayTakeOver(room, number),
  );
}

/** Rounds won this evening by each seat; nothing until there has been more than this one round. */
export function seatScores({ seats, room, status }: MatchView["state"]): number[] | undefined {
  const score = room?.score ?? [];
  if (!score.some(({ played }) => played > (status === "finished" ? 1 : 0))) return undefined;
  return seats.map((seat) => score.find(({ id }) => id === seat?.id)?.wins ?? 0);
}
