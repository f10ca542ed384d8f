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


def result_of(match: str, state: MatchState) -> MatchResult | None:
    """None for a match that was not played to its end."""
    table = state.need_table()
    if table.position.ranks is None:
        return None
    placings = tuple(
        Placing(table.seating.occupant(number), rank, number in state.forfeited)
        for number, rank in enumerate(table.position.ranks)
    )
    return MatchResult(match, table.setup, state.origin, state.started_at, state.active_at, placings)
