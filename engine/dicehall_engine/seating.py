"""Who sits where, and the part of a table that rolls leave alone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from dicehall_engine.game import Refusal
from dicehall_engine.gathering import Gathering, Person, Tally


@dataclass(frozen=True, slots=True)
class Seat:
    """A seat's occupant: who is shown there."""

    id: str
    name: str
    bot: bool = False
    level: str | None = None
    die: str = "ivory"
    token: str = "pawn"
    auto: bool = False
    left: bool = False
    owner: str | None = None
    """For someone who shares another player's device: that player."""
    keeps: Seat | None = None
    """For a bot: the person whose seat this was in the last round, and who may come back to it."""
    program: bool = False
    """A player who has declared itself a program. Unlike a bot, it connects and plays for itself."""

    @property
    def player(self) -> str:
        """The account that acts for the seat."""
        return self.owner or self.id

    @property
    def person(self) -> Person:
        return Person(self.id, self.name)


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
    timeouts: tuple[int, ...] = ()
    """A seat's number, for each time that its clock ran out."""
    gathering: Gathering | None = None
    """Only in a room that has a code."""
    earned: tuple[int, ...] = ()
    """The seats that were placed with their players still there, who may then go and keep the win."""
    forfeited: tuple[int, ...] = ()
    """Once finished, the seats that had been given up before they earned their rank. They win nothing."""
    last_lap: bool = False
    attended: tuple[int, ...] = ()
    """At a tournament's table, the seats whose people have made a decision themselves."""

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

    @property
    def heirs(self) -> list[int]:
        """The seats that the host's role can pass to."""
        return [number for number in self.humans if not self.occupant(number).owner]

    @property
    def finished_bots(self) -> list[int]:
        """The seats of bots that have their place already. Nobody can take one over, and its win with it."""
        return [number for number in self.earned if self.occupant(number).bot]

    @property
    def presiding(self) -> Person | None:
        return self.gathering.presiding if self.gathering else None

    @property
    def hosting(self) -> Person | None:
        """The host, with a seat or without."""
        return self.presiding if self.host is None else self.occupant(self.host).person

    def presides(self, player: str) -> bool:
        return self.presiding is not None and self.presiding.id == player

    def need_gathering(self) -> Gathering:
        if self.gathering is None:
            raise Refusal("illegal_move", "That can be done only in a private room.")
        return self.gathering

    def occupant(self, number: int) -> Seat:
        seat = self.seats[number] if 0 <= number < len(self.seats) else None
        if seat is None:
            raise Refusal("not_found", f"Nobody sits in seat {number}.")
        return seat

    def seat_of(self, player: str) -> int | None:
        """The player's own seat."""
        for number, seat in enumerate(self.seats):
            if seat and seat.id == player and not seat.left:
                return number
        return None

    def seats_of(self, player: str) -> list[int]:
        """All the seats that the player acts for."""
        return [number for number in self.humans if self.occupant(number).player == player]

    def alongside(self, number: int) -> list[int]:
        """This seat, and with a player's own seat those of the people who share their device."""
        player = self.occupant(number).id
        return [number] + [other for other in self.seats_of(player) if other != number]

    def with_seat(self, number: int, seat: Seat | None) -> Seating:
        return replace(self, seats=self.seats[:number] + (seat,) + self.seats[number + 1 :])

    def with_auto(self, number: int, auto: bool) -> Seating:
        return self.with_seat(number, replace(self.occupant(number), auto=auto))

    def with_host(self, number: int | None, presiding: Person | None = None) -> Seating:
        gathering = self.gathering and replace(self.gathering, presiding=presiding)
        return replace(self, host=number, gathering=gathering)

    def lowest_free(self) -> int:
        if self.status != "waiting" or self.full:
            raise Refusal("room_full", "Every seat in this room is taken.")
        return self.seats.index(None)

    def sit(self, number: int, seat: Seat) -> Seating:
        """Whoever enters an empty room becomes its host, and a host who had no seat stays host."""
        seating = self.with_seat(number, seat)
        if seat.bot or seat.owner:
            return seating
        if self.gathering:
            seating = replace(seating, gathering=self.gathering.welcoming(seat.id))
        hostless = self.hosting is None or (self.host is not None and self.occupant(self.host).left)
        return seating.with_host(number) if hostless or self.presides(seat.id) else seating

    def leave(self, number: int) -> Seating:
        """Free a waiting seat, or give a later one up for good. The host's role passes on."""
        seat = self.occupant(number)
        if self.status == "waiting":
            seating = self.with_seat(number, None)
        else:
            seating = self.with_seat(number, replace(seat, left=True, auto=seat.auto or not self.over))
        humans = seating.humans
        host, heirs = self.host, seating.heirs
        if host == number and heirs:
            host = heirs[0]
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
        askers = tuple(sorted(set(self.rematch + tuple(self.alongside(number)))))
        return replace(self, rematch=askers, rematch_asked_at=first_asked)

    def place(self, number: int) -> Seating:
        return self if self.occupant(number).left else replace(self, earned=self.earned + (number,))

    def finish(self, ranks: tuple[int, ...], now: int) -> Seating:
        left = [number for number, seat in enumerate(self.seats) if seat and seat.left]
        forfeited = tuple(number for number in left if number not in self.earned)
        finished = replace(self, status="finished", forfeited=forfeited)
        if self.gathering is None:
            return finished
        gains = [
            Tally(seat.id, seat.name, seat.bot, int(finished._won(number, ranks)), 1, seat.owner)
            for number, seat in enumerate(self.seats)
            if seat
        ]
        return replace(finished, gathering=self.gathering.scoring(gains, now))

    def _won(self, number: int, ranks: tuple[int, ...]) -> bool:
        return ranks[number] == 1 and number not in self.forfeited
