"""How Ludo tokens move and meet, under the house rules of one table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import START, YARD, board_for
from dicehall_engine.memo import remember
from dicehall_engine.standings import next_seat, race_is_over, rank_seats

if TYPE_CHECKING:
    from typing import Final

    Tokens = tuple[int, ...]
    Places = tuple[Tokens, ...]


def destination(progress: int, die: int) -> int:
    return START if progress == YARD else progress + die


class Rules:
    """`team_size` is 1 when everyone plays alone."""

    def __init__(
        self,
        players: int,
        blockades: bool,
        three_sixes: bool,
        safe_stars: bool,
        team_size: int,
        partner_rolls: bool,
        play_on: bool,
    ) -> None:
        self.players: Final = players
        self.blockades: Final = blockades
        self.three_sixes: Final = three_sixes
        self.safe_stars: Final = safe_stars
        self.team_size: Final = team_size
        self.teams: Final = team_size > 1
        self.sides: Final = players // team_size
        self.partner_rolls: Final = partner_rolls
        self.play_on: Final = play_on
        self.board: Final = board_for(players)
        self.home: Final = self.board.home
        self.colours: Final = self.board.seat_colours[players]
        self.exposed: Final = self.board.exposure(safe_stars)
        self.rivals: Final = tuple([self._rivals_of(seat) for seat in range(players)])

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that win together with `seat`, itself included. They sit evenly around the board."""
        return tuple(range(seat % self.sides, self.players, self.sides))

    def _rivals_of(self, seat: int) -> tuple[tuple[int, tuple[int | None, ...]], ...]:
        """Each rival's seat, with the table that turns this seat's progress into the rival's."""
        rivals = [rival for rival in range(self.players) if rival not in self.side(seat)]
        same_square = self.board.same_square
        return tuple([(rival, same_square[self.colours[rival] - self.colours[seat]]) for rival in rivals])

    def mover(self, seat: int, finished: tuple[int, ...]) -> int:
        """Whose tokens `seat` plays: its own, or once home those of its next teammate who is not."""
        if self.partner_rolls:
            for ahead in range(0, self.players, self.sides):
                if (seat + ahead) % self.players not in finished:
                    return (seat + ahead) % self.players
        return seat

    def following(self, seat: int, finished: tuple[int, ...]) -> int:
        """Who rolls after `seat`."""
        if self.partner_rolls:
            finished = tuple([each for each in finished if self.mover(each, finished) == each])
        return next_seat(seat, self.players, finished)

    def needs_six(self, tokens: Tokens) -> bool:
        """Whether a seat has no token on the board."""
        return tokens.count(YARD) + tokens.count(self.home) == len(tokens)

    def in_range(self, tokens: Tokens, die: int) -> list[int]:
        """The tokens that `die` suits: a 6 to leave the yard, and no more than it takes to get home."""
        lowest, highest = YARD if die == 6 else START, self.home - die
        return [token for token, progress in enumerate(tokens) if lowest <= progress <= highest]

    def is_blocked(self, places: Places, seat: int, progress: int, die: int) -> bool:
        """Whether a blockade, two tokens of one rival on a square that is not safe, bars the way."""
        for step in range(progress + 1, min(destination(progress, die) + 1, self.board.column)):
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

    def sides_home(self, finished: tuple[int, ...]) -> tuple[int, ...]:
        """The sides whose every seat has finished, in that order. A side goes by its lowest seat."""
        sides = [seat % self.sides for seat in finished]
        return tuple([side for at, side in enumerate(sides) if sides[: at + 1].count(side) == self.team_size])

    def rank_at(self, place: int) -> int:
        """The rank of the seats of the side that comes in this place: with pairs 1, 3 and 5."""
        return 1 + (place - 1) * self.team_size

    def final_ranks(self, places: Places, finished: tuple[int, ...]) -> tuple[int, ...] | None:
        """The ranks, if the seat that finished last has ended the match."""
        over = race_is_over(self.sides, self.sides_home(finished), self.play_on)
        return self.ranks(places, finished) if over else None

    def ranks(self, places: Places, finished: tuple[int, ...]) -> tuple[int, ...]:
        """The sides that are home, in that order; then the others by tokens home, and by total progress."""
        home = self.sides_home(finished)
        pooled = [[at for seat in self.side(side) for at in places[seat]] for side in range(self.sides)]
        order = rank_seats(home, [(tokens.count(self.home), sum(tokens)) for tokens in pooled])
        return tuple([self.rank_at(order[seat % self.sides]) for seat in range(self.players)])


shared_rules = remember(128)(Rules)
