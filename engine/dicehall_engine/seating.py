"""Who sits where, and the part of a table that rolls leave alone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from dicehall_engine.game import Refusal


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    name: str
    bot: bool = False
    level: str | None = None
    die: str = "ivory"
    token: str = "pawn"
    auto: bool = False
    left: bool = False


@dataclass(frozen=True, slots=True)
class Seating:
    seats: tuple[Seat | None, ...]
    host: int | None
    status: str = "waiting"
    paused: bool = False
    held: bool = False
    """The first turn's timer is waiting for everyone to connect."""
    rematch: tuple[int, ...] = ()
    rematch_asked_at: int | None = None
    next_match: str | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "closed")

    @property
    def full(self) -> bool:
        return all(seat is not None for seat in self.seats)

    @property
    def humans(self) -> list[int]:
        """The seats of the people who have not left."""
        return [i for i, seat in enumerate(self.seats) if seat and not seat.bot and not seat.left]

    def occupant(self, number: int) -> Seat:
        seat = self.seats[number] if 0 <= number < len(self.seats) else None
        if seat is None:
            raise Refusal("not_found", f"Nobody sits in seat {number}.")
        return seat

    def seat_of(self, player: str) -> int | None:
        """The seat that this player may act for."""
        for number, seat in enumerate(self.seats):
            if seat and seat.id == player and not seat.left:
                return number
        return None

    def with_seat(self, number: int, seat: Seat | None) -> Seating:
        return replace(self, seats=self.seats[:number] + (seat,) + self.seats[number + 1 :])

    def with_auto(self, number: int, auto: bool) -> Seating:
        return self.with_seat(number, replace(self.occupant(number), auto=auto))

    def sit(self, seat: Seat) -> tuple[Seating, int]:
        """Take the lowest free seat. Whoever enters an empty room becomes its host."""
        if self.status != "waiting":
            raise Refusal("room_full", "Every seat in this room is taken.")
        number = self.seats.index(None)
        seating = self.with_seat(number, seat)
        if self.host is None and not seat.bot:
            seating = replace(seating, host=number)
        return seating, number

    def leave(self, number: int) -> Seating:
        """Free a waiting seat, or give a later one up for good. The host's role passes on."""
        seat = self.occupant(number)
        if self.status == "waiting":
            seating = self.with_seat(number, None)
        else:
            seating = self.with_seat(number, replace(seat, left=True, auto=seat.auto or not self.over))
        humans = seating.humans
        host = self.host
        if host == number and humans:
            host = humans[0]
        elif host == number and self.status == "waiting":
            host = None
        rematch = tuple(asker for asker in self.rematch if asker != number or self.next_match)
        return replace(
            seating,
            host=host,
            paused=self.paused and bool(humans),
            rematch=rematch,
            rematch_asked_at=self.rematch_asked_at if rematch else None,
        )

    def ask_rematch(self, number: int, now: int) -> Seating:
        if self.status != "finished":
            raise Refusal("illegal_move", "A rematch can be asked for once the match has finished.")
        if self.next_match is not None:
            raise Refusal("room_full", "The rematch has already started.")
        first_asked = now if self.rematch_asked_at is None else self.rematch_asked_at
        askers = tuple(sorted(set(self.rematch + (number,))))
        return replace(self, rematch=askers, rematch_asked_at=first_asked)
