"""Positions from Expert's own matches in which one move is clearly best, and is not the obvious one."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dicehall_engine import advice
from dicehall_engine.ludo import arena, bots, mistakes
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.lookahead import after_moves
from dicehall_engine.ludo.master.opinion import second_opinion
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.ludo.puzzles.rollouts import roll_out

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.ludo.rules import Places, Tokens

    Puzzle = tuple[Places, int, int, list[list[object]]]
    """The positions, the seat, the die, and the fields of MOVE for each move, best first."""

FORMAT = 2
MOVE = ("token", "to", "captures", "chance", "risk", "threat", "kind")
# The last kind of mistake is the one that has no reason to give.
REASONS = mistakes.KINDS[:-1]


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
    Grade(2, 0.03, ("hard", "greedy")),
    Grade(2, 0.025, ("hard", "greedy")),
)
# The rollouts must show, with 95% confidence, at least this share of the lead.
CONFIRMED = 0.25
# Each grade plays this many more matches every few days, so that the rarer reasons are in stock.
MATCHES_AT_ONCE, EVERY_DAYS = 30, 12
SAME_IN_A_DAY = 2


def daily_sets(seed: int) -> Iterator[list[Puzzle]]:
    """Without end. A longer run of one seed begins with the sets of a shorter one.

    Each puzzle takes the least used reason that is in stock, and no day has one reason more than twice.
    """
    stocks = [_Stock(grade, seed, number) for number, grade in enumerate(GRADES)]
    used: Counter[str] = Counter()
    for day in itertools.count():
        today: list[tuple[str, Puzzle]] = []
        for stock in stocks:
            if day % EVERY_DAYS == 0:
                stock.refill()
            taken = [reason for reason, _ in today]
            allowed = [reason for reason in REASONS if taken.count(reason) < SAME_IN_A_DAY]
            today.append(stock.take(sorted(allowed, key=lambda reason: (taken.count(reason), used[reason]))))
        used.update(reason for reason, _ in today)
        yield [puzzle for _, puzzle in today]


class _Stock:
    """One grade's candidates, by the reason why the obvious move is wrong."""

    def __init__(self, grade: Grade, seed: int, number: int) -> None:
        self._grade, self._random = grade, np.random.default_rng([seed, number])
        self._seeds = (f"puzzles {seed} {number} {batch}" for batch in itertools.count())
        self._waiting: defaultdict[str, list[LudoPosition]] = defaultdict(list)
        self._used: set[Tokens] = set()

    def refill(self) -> None:
        found = _candidates(self._grade, next(self._seeds))
        # They come in the order of play, which would put all the endgames together.
        for number in self._random.permutation(len(found)):
            position, best = found[number]
            self._waiting[reason_of(position, self._grade, best)].append(position)

    def take(self, reasons: list[str]) -> tuple[str, Puzzle]:
        """A puzzle with the first of these reasons that has one."""
        while True:
            for reason in reasons:
                while self._waiting[reason]:
                    if puzzle := self._puzzle(self._waiting[reason].pop(), reason):
                        return reason, puzzle
            self.refill()

    def _puzzle(self, position: LudoPosition, reason: str) -> Puzzle | None:
        # The same dilemma often comes back a roll later, when the seat still stands as it did.
        standing = tuple(sorted(position.places[position.seat]))
        if standing in self._used:
            return None
        self._used.add(standing)
        return checked(_renumbered(position, self._random), self._grade, reason, self._random)


def reason_of(position: LudoPosition, grade: Grade, best: int) -> str:
    return mistakes.kind_of(position, position.choose(grade.fooled[0], float), best)


def _renumbered(position: LudoPosition, random: np.random.Generator) -> LudoPosition:
    """The first token is mostly the leader, so its number would tell which move is the obvious one."""
    places = tuple(tuple(random.permutation(tokens).tolist()) for tokens in position.places)
    return position.restored((places, position.seat)).roll(position.die)[0]


def _candidates(grade: Grade, seed: str) -> list[tuple[LudoPosition, int]]:
    """Each with the token that the network likes best."""
    found = []

    def choose(positions: Sequence[LudoPosition]) -> list[int]:
        moves = [after_moves(position) for position in positions]
        prospects = iter(bots.expert().prospects([after for afters in moves for after in afters]))
        tokens = []
        for position in positions:
            chances = [(next(prospects)[position.seat], token) for token in position.distinct_moves()]
            (second, _), (first, token) = sorted(chances)[-2:]
            if first - second >= grade.lead and _fools(position, grade, token):
                found.append((position, token))
            tokens.append(token)
        return tokens

    opening, line_up = Ludo().start(grade.players, {}, 0), ["miner"] * grade.players
    matches = [arena.begin(opening, line_up, f"{seed} {each}", False) for each in range(MATCHES_AT_ONCE)]
    arena.finish(matches, {"miner": choose})
    return found


def _fools(position: LudoPosition, grade: Grade, best: int) -> bool:
    return all(position.choose(level, float) != best for level in grade.fooled)


def judged(position: LudoPosition) -> list[Json]:
    """The moves, best first, by the network that finds and rolls out the puzzles, looking one roll ahead."""
    chances = second_opinion(bots.expert(), position)
    moves = position.decision()["moves"]
    return advice.explained(position, [(move, chances[move["token"]]) for move in moves])


def checked(position: LudoPosition, grade: Grade, reason: str, random: np.random.Generator) -> Puzzle | None:
    """The position as a puzzle, if a closer look and rollouts both bear its best move out."""
    distinct = position.distinct_moves()
    moves = judged(position)
    best, *others = [move for move in moves if move["token"] in distinct]
    if best["chance"] - others[0]["chance"] < grade.lead or not _fools(position, grade, best["token"]):
        return None
    if reason_of(position, grade, best["token"]) != reason:
        return None
    trials = roll_out([position.move(move["token"])[0] for move in (best, *others)], position.seat, random)
    leads = [arena.estimate((trials[0] - other).tolist()) for other in trials[1:]]
    if min(lead - reach for lead, reach in leads) < CONFIRMED * grade.lead:
        return None
    return packed(position, moves)


def packed(position: LudoPosition, moves: list[Json]) -> Puzzle:
    """Without the names of its fields, since every page carries hundreds of puzzles."""
    return position.places, position.seat, position.die, [[move[name] for name in MOVE] for move in moves]
