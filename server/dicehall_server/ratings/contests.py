"""Which matches are rated, and what a result does to ratings. Pure."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from dicehall_engine.ludo.game import Ludo
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.matches.results import Abandonment, MatchResult
from dicehall_server.ratings.tables import PEOPLE, PROGRAMS

# Twice the usual `beta`, the noise in one result: most of a Ludo result is the dice.
_MODEL = PlackettLuce(beta=25 / 3)
FIRST_RATING, SPREAD = 1000, 40


class Strength(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """What the player is almost surely worth, so that one lucky match does not top a ranking."""
        return round(FIRST_RATING + SPREAD * (self.mu - 3 * self.sigma))


class Entrant(NamedTuple):
    player: str
    rank: int | None
    """None in a match that was not played to its end."""
    left: bool


class Contest(NamedTuple):
    league: str
    at: int
    entrants: list[Entrant]


class Outcome(NamedTuple):
    strength: Strength
    won: bool


def contest_of(ended: MatchResult | Abandonment) -> Contest | None:
    """The match as its players alone contested it. None, unless it is rated."""
    seats: list[tuple[Seat, int | None, bool]]
    if isinstance(ended, MatchResult):
        at, seats = ended.finished_at, [(each.seat, each.rank, each.left) for each in ended.placings]
    else:
        at, seats = ended.closed_at, [(seat, None, at in ended.gone) for at, seat in enumerate(ended.seats)]
    entrants = [Entrant(seat.id, rank, left) for seat, rank, left in seats if not seat.bot]
    if not _is_public_ludo(ended.setup) or len(entrants) < 2:
        return None
    # A queue never mixes the two.
    return Contest(PROGRAMS if any(seat.program for seat, _, _ in seats) else PEOPLE, at, entrants)


def outcomes(entrants: Sequence[Entrant], before: Sequence[Strength]) -> dict[str, Outcome]:
    """For each entrant who left or earned a rank. One who left has lost to everyone, whoever else left."""
    last = 1 + max(each.rank or 0 for each in entrants)
    ranks = [last if each.left or each.rank is None else each.rank for each in entrants]
    found = {}
    for at, each in enumerate(entrants):
        if each.left:
            lost = [2 if other == at else 1 for other in range(len(entrants))]
            found[each.player] = Outcome(_rated(before, lost)[at], won=False)
        elif each.rank is not None:
            found[each.player] = Outcome(_rated(before, ranks)[at], won=each.rank == min(ranks))
    return found


def _is_public_ludo(setup: Setup) -> bool:
    return setup.game == Ludo.name and not setup.private


def _rated(before: Sequence[Strength], ranks: list[int]) -> list[Strength]:
    teams = [[_MODEL.rating(*each)] for each in before]
    return [
        Strength(after.mu, after.sigma) for (after,) in _MODEL.rate(teams, [float(rank) for rank in ranks])
    ]
