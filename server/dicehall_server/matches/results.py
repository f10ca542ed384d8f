"""What an ended match comes to, for those who keep score."""

from msgspec import Struct

from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.matches.records import Origin
from dicehall_server.matches.state import MatchState


class Placing(Struct, frozen=True):
    seat: Seat
    rank: int
    left: bool
    """The player gave the seat up before it had earned its rank."""
    absent: bool = False
    """At a tournament's table: auto-play had the seat, and its player never made a decision."""

    @property
    def won(self) -> bool:
        return self.rank == 1 and not self.left


class MatchResult(Struct, frozen=True):
    match: str
    setup: Setup
    origin: Origin
    started_at: int
    finished_at: int
    placings: tuple[Placing, ...]
    """One for each seat."""


class Abandonment(Struct, frozen=True):
    """A match that was closed in play, and so has no result."""

    setup: Setup
    closed_at: int
    seats: tuple[Seat, ...]
    gone: frozenset[int]
    """The seats that were given up; or all, if auto-play had taken over from everyone."""


def abandonment_of(state: MatchState) -> Abandonment | None:
    table = state.need_table()
    if state.status != "closed" or not state.started_at:
        return None
    seats = tuple(map(table.seating.occupant, range(table.setup.players)))
    deserted = all(seat.bot or seat.auto for seat in seats)
    gone = frozenset(range(len(seats))) if deserted else state.forfeited
    return Abandonment(table.setup, state.shown_at, seats, gone)


def result_of(match: str, state: MatchState) -> MatchResult | None:
    """None for a match that was not played to its end."""
    table = state.need_table()
    if table.position.ranks is None:
        return None
    placings = []
    for number, rank in enumerate(table.position.ranks):
        seat = table.seating.occupant(number)
        absent = bool(table.setup.fixture) and seat.auto and number not in table.seating.attended
        placings.append(Placing(seat, rank, number in state.forfeited, absent))
    return MatchResult(match, table.setup, state.origin, state.started_at, state.active_at, tuple(placings))
