"""How Ludo tokens move and meet, under the house rules of one table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import COLUMN, HOME, SAME_SQUARE, SEAT_COLOURS, START, YARD, exposure
from dicehall_engine.memo import remember
from dicehall_engine.standings import race_is_over, rank_seats

if TYPE_CHECKING:
    from typing import Final

    Tokens = tuple[int, ...]
    Places = tuple[Tokens, ...]


def destination(progress: int, die: int) -> int:
    return START if progress == YARD else progress + die


def needs_six(tokens: Tokens) -> bool:
    """Whether a seat has no token on the board."""
    return tokens.count(YARD) + tokens.count(HOME) == len(tokens)


class Rules:
    def __init__(
        self, players: int, blockades: bool, three_sixes: bool, safe_stars: bool, teams: bool, play_on: bool
    ) -> None:
        self.players: Final = players
        self.blockades: Final = blockades
        self.three_sixes: Final = three_sixes
        self.safe_stars: Final = safe_stars
        self.teams: Final = teams
        self.play_on: Final = play_on
        self.colours: Final = SEAT_COLOURS[players]
        self.exposed: Final = exposure(safe_stars)
        self.rivals: Final = tuple([self._rivals_of(seat) for seat in range(players)])

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that win together with `seat`, itself included."""
        return (seat % 2, seat % 2 + 2) if self.teams else (seat,)

    def _rivals_of(self, seat: int) -> tuple[tuple[int, tuple[int | None, ...]], ...]:
        """Each rival's seat, with the table that turns this seat's progress into the rival's."""
        rivals = [rival for rival in range(self.players) if rival not in self.side(seat)]
        return tuple([(rival, SAME_SQUARE[self.colours[rival] - self.colours[seat]]) for rival in rivals])

    def in_range(self, tokens: Tokens, die: int) -> list[int]:
        """The tokens that `die` suits: a 6 to leave the yard, and no more than it takes to get home."""
        lowest = YARD if die == 6 else START
        return [token for token, progress in enumerate(tokens) if lowest <= progress <= HOME - die]

    def is_blocked(self, places: Places, seat: int, progress: int, die: int) -> bool:
        """Whether a blockade, two tokens of one rival on a square that is not safe, bars the way."""
        for step in range(progress + 1, min(destination(progress, die) + 1, COLUMN)):
            if self.exposed[step]:
                for rival, same_square in self.rivals[seat]:
                    if places[rival].count(same_square[step]) > 1:
                        return True
        return False

    def victims(self, places: Places, seat: int, to: int) -> list[tuple[int, int]]:
        """The seat and token of everything that landing on `to` sends to its yard."""
        found: list[tuple[int, int]] = []
        if self.exposed[to]:
            for rival, same_square in self.rivals[seat]:
                there = same_square[to]
                if there in places[rival]:
                    found += [(rival, token) for token, at in enumerate(places[rival]) if at == there]
        return found

    def final_ranks(self, places: Places, finished: tuple[int, ...]) -> tuple[int, ...] | None:
        """The ranks, if the seat that finished last has ended the match."""
        if self.teams:
            winners = self.side(finished[-1])
            if all(seat in finished for seat in winners):
                return tuple([1 if seat in winners else 3 for seat in range(self.players)])
        elif race_is_over(self.players, finished, self.play_on):
            return rank_seats(finished, [(tokens.count(HOME), sum(tokens)) for tokens in places])
        return None


shared_rules = remember(128)(Rules)
