"""What fits in the time that an organiser has."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from dicehall_engine import game_named
from dicehall_engine.plugins import quick_options
from dicehall_server.matches.lengths import Lengths
from dicehall_server.runtime.limits import Address
from dicehall_server.tournaments.terms import (
    LONGEST_ROUND,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    Terms,
    TournamentWish,
    terms_of,
)
from dicehall_server.wire.marks import Shape
from dicehall_server.wire.shapes import Options

SECONDS_A_ROLL = 4
"""The page's guess for its options screen: the tap, the tumble and the walk."""
LEEWAY = 1.5
"""With no time given, a round's limit is this many times a usual match."""


class TournamentQuestion(TournamentWish):
    entrants: Annotated[int, Meta(ge=0, le=MOST_ENTRANTS)] = 16


class QuickerTable(Struct):
    players: int
    options: Annotated[dict[str, Any], Shape(Options)]


class TournamentFit(Struct):
    """It `fits` if a usual match ends within the limit, and all the rounds within the time available."""

    rounds: int
    usual_seconds: int
    round_seconds: float
    total_seconds: float
    fits: bool
    rounds_that_fit: int | None
    quicker: QuickerTable | None


class Planning:
    def __init__(self, lengths: Lengths, usual_turn: float) -> None:
        self._lengths, self._usual_turn = lengths, usual_turn

    async def terms(self, wish: TournamentWish, address: Address) -> Terms:
        terms = terms_of(wish, self._usual_turn)
        if terms.round_seconds or terms.minutes:
            return terms
        minutes = max(round(LEEWAY * await self._usual(terms, address) / 60), 1)
        return replace(terms, round_seconds=min(minutes * 60, LONGEST_ROUND))

    async def fit(self, question: TournamentQuestion, address: Address) -> TournamentFit:
        terms, entrants = await self.terms(question, address), question.entrants
        rounds, limit = terms.rounds_for(entrants), terms.limit_for(entrants)
        usual, most = await self._usual(terms, address), None
        if terms.minutes:
            counts = range(1 + terms.final, MOST_ROUNDS + 1 + terms.final)
            most = sum(terms.total_seconds(count, usual) <= terms.minutes * 60 for count in counts)
        fits = _fits(terms, entrants, usual)
        quicker = None if fits else await self._quicker(terms, entrants, address)
        return TournamentFit(rounds, usual, limit, terms.total_seconds(rounds, limit), fits, most, quicker)

    async def _quicker(self, terms: Terms, entrants: int, address: Address) -> QuickerTable | None:
        """The game's quick rules are tried before a smaller table."""
        game = game_named(terms.game)
        for players in range(terms.players, 1, -1):
            for more in ({}, quick_options(game) or {}):
                other = replace(
                    terms, players=players, options=game.settle(players, terms.options | more, True)
                )
                if _fits(other, entrants, await self._usual(other, address)):
                    return QuickerTable(players, other.options)
        return None

    async def _usual(self, terms: Terms, address: Address) -> int:
        return round(
            await self._lengths.rolls(terms.game, terms.players, terms.options, address) * SECONDS_A_ROLL
        )


def _fits(terms: Terms, entrants: int, usual: int) -> bool:
    limit = terms.limit_for(entrants)
    total = terms.total_seconds(terms.rounds_for(entrants), limit)
    return usual <= limit and (not terms.minutes or total <= terms.minutes * 60)
