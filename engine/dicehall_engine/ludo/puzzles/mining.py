"""Positions from Expert's own matches in which one move is clearly best, and is not the obvious one."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dicehall_engine import advice
from dicehall_engine.ludo import arena, bots
from dicehall_engine.ludo.board import START
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.lookahead import after_moves
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.ludo.puzzles.rollouts import roll_out

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.ludo.rules import Tokens

FORMAT = 1


class Grade(NamedTuple):
    players: int
    lead: float
    """By how much the best move must beat every other."""
    fooled: tuple[str, ...]
    """The players who must miss it. The first one's move is the obvious one."""


# A day's set, easiest first.
GRADES = (
    Grade(2, 0.05, ("greedy",)),
    Grade(4, 0.03, ("greedy",)),
    Grade(3, 0.035, ("greedy",)),
    Grade(2, 0.03, ("greedy", "hard")),
    Grade(2, 0.025, ("greedy", "hard")),
)
# The rollouts must show, with 95% confidence, at least this share of the lead.
CONFIRMED = 0.25
MATCHES_AT_ONCE = 20


def daily_sets(seed: int) -> Iterator[list[Json]]:
    """Without end. A longer run of one seed begins with the sets of a shorter one."""
    return map(list, zip(*[_puzzles(grade, seed, number) for number, grade in enumerate(GRADES)]))


def _puzzles(grade: Grade, seed: int, number: int) -> Iterator[Json]:
    random = np.random.default_rng([seed, number])
    for batch in itertools.count():
        used: set[Tokens] = set()
        for position in _candidates(grade, f"puzzles {seed} {number} {batch}"):
            # The same dilemma often comes back a roll later, when some seat still stands as it did.
            standing = {tokens for tokens in position.places if max(tokens) > START}
            if used.isdisjoint(standing) and (
                puzzle := checked(_renumbered(position, random), grade, random)
            ):
                used |= standing
                yield puzzle


def _renumbered(position: LudoPosition, random: np.random.Generator) -> LudoPosition:
    """The first token is mostly the leader, so its number would tell which move is the obvious one."""
    places = tuple(tuple(random.permutation(tokens).tolist()) for tokens in position.places)
    return position.restored((places, position.seat)).roll(position.die)[0]


def _candidates(grade: Grade, seed: str) -> list[LudoPosition]:
    found: list[LudoPosition] = []

    def choose(positions: Sequence[LudoPosition]) -> list[int]:
        moves = [after_moves(position) for position in positions]
        prospects = iter(bots.expert().prospects([after for afters in moves for after in afters]))
        tokens = []
        for position in positions:
            chances = [(next(prospects)[position.seat], token) for token in position.distinct_moves()]
            (second, _), (first, token) = sorted(chances)[-2:]
            if first - second >= grade.lead and _fools(position, grade, token):
                found.append(position)
            tokens.append(token)
        return tokens

    opening, line_up = Ludo().start(grade.players, {}, 0), ["miner"] * grade.players
    matches = [arena.begin(opening, line_up, f"{seed} {each}", False) for each in range(MATCHES_AT_ONCE)]
    arena.finish(matches, {"miner": choose})
    return found


def _fools(position: LudoPosition, grade: Grade, best: int) -> bool:
    return all(position.choose(level, float) != best for level in grade.fooled)


def checked(position: LudoPosition, grade: Grade, random: np.random.Generator) -> Json | None:
    """The position as a puzzle, if a closer look and rollouts both bear its best move out."""
    distinct = position.distinct_moves()
    moves = advice.explained(position, advice.offers(position, closely=True))
    best, *others = [move for move in moves if move["token"] in distinct]
    if best["chance"] - others[0]["chance"] < grade.lead or not _fools(position, grade, best["token"]):
        return None
    obvious = position.choose(grade.fooled[0], float)
    if any(move["token"] == obvious and move["kind"] == "position" for move in others):
        return None
    trials = roll_out([position.move(move["token"])[0] for move in (best, *others)], position.seat, random)
    leads = [arena.estimate((trials[0] - other).tolist()) for other in trials[1:]]
    if min(lead - reach for lead, reach in leads) < CONFIRMED * grade.lead:
        return None
    return {
        "players": grade.players,
        "options": {},
        "positions": position.places,
        "seat": position.seat,
        "die": position.die,
        "moves": moves,
    }
