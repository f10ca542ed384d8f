"""A player's history: totals for each game, and their results."""

from typing import Protocol

from msgspec import Struct

from dicehall_engine import Refusal

PAGE = 20


class Result(Struct, frozen=True, omit_defaults=True):
    """A finished match, from one player's seat."""

    match: str
    game: str
    finished_at: int
    seat: int
    names: tuple[str, ...]
    ranks: tuple[int, ...]
    bots: tuple[int, ...] = ()
    left: bool = False
    accounts: tuple[str, ...] = ()
    """Whose each name is, or empty. Only a history document needs it, to erase the name when they go."""

    @property
    def won(self) -> bool:
        """A seat that auto-play took to the end, after its player left, wins them nothing."""
        return self.ranks[self.seat] == 1 and not self.left


class Totals(Struct, frozen=True):
    played: int = 0
    won: int = 0


class Histories(Protocol):
    async def totals(self, player: str) -> dict[str, Totals]: ...

    async def page(self, player: str, after: str, most: int = PAGE) -> tuple[tuple[Result, ...], str | None]:
        """The results that follow a match (the newest, if it is empty), and the `after` of the next page."""


def unknown_cursor() -> Refusal:
    return Refusal("bad_message", "The parameter `after` names no match in your history.")
