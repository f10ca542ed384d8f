"""What Expert's network is told about a position, as whole numbers so that every runtime agrees.

A scene has every colour, with four tokens. Tokens that a quick game lacks are home already, and so are
all those of a colour that is absent or has finished, which leaves the same race to judge.
batch_features.py computes the same numbers with numpy. Changing either calls for new weights.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import COLUMN, CROSS, HOME, TOKENS, YARD
from dicehall_engine.memo import remember

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from dicehall_engine.ludo.board import Board
    from dicehall_engine.ludo.position import LudoPosition
    from dicehall_engine.ludo.rules import Places, Rules, Tokens

    Inputs = list[tuple[int, int]]
    """The index and value of every number that is not zero."""
    Groups = tuple[tuple[int, ...], ...]

COLOURS = 4
# The whole number that stands for 1.0 in the network's inputs.
UNIT = 256
# A colour's features: its tokens counted by progress, then 12 totals, 6 for each rival and 3 for all rivals.
SLOTS = HOME - YARD + 1
FEATURES = SLOTS + 12 + 6 * (COLOURS - 1) + 3
# Losing a token costs its progress and, about this much, the wait for a 6.
REENTRY = 6


def _threat(there: int, at: int) -> int:
    """What a token at `at` means for a square further on, a byte each.

    Lowest: in how many of 36 ways it gets there this turn. Then how soon it may follow, and 1 if it ever can.
    """
    gap = there - at
    if at == YARD:
        near, soon = (2 if there <= 6 else 0), max(0, 20 - there) // 3
    elif gap <= 0:
        return 0
    elif gap <= 6:
        near, soon = 6, 0
    else:
        near, soon = (1 if gap <= 12 else 0), max(0, 26 - gap) // 2
    return near | soon << 8 | 1 << 16


class Scale:
    """How a board looks to the network, which knows only the cross.

    `progress[p]` is the cross's progress that stands for `p`, and `threats[p]` has each `_threat` to it.
    """

    def __init__(self, board: Board) -> None:
        last = board.column - 1
        ring = [(2 * at * (COLUMN - 1) + last) // (2 * last) for at in range(board.column)]
        self.progress = ring + list(range(COLUMN, HOME + 1)) + [YARD]
        self.threats = [
            [_threat(there, at) for at in range(YARD, board.home + 1)] for there in range(board.column)
        ]


scale_of = remember(2)(Scale)
ONE_BY_ONE = [((1,), (2,), (3,))] * COLOURS


def by_colour(position: LudoPosition) -> Places:
    rules = position.rules
    if rules.players == rules.board.arms and len(position.places[0]) == TOKENS:
        return position.places
    all_home = (rules.home,) * TOKENS
    places: list[tuple[int, ...]] = [all_home] * rules.board.arms
    for colour, tokens in zip(rules.colours, position.places):
        places[colour] = tokens + all_home[len(tokens) :]
    return tuple(places)


def features(
    position: LudoPosition, count: Callable[[Tokens], Inputs], groups: Sequence[Groups]
) -> list[Inputs]:
    """For each colour, its features; none once it is home.

    `count` sorts its tokens into slots. Its `groups` say which colours, counted clockwise from it, stand for
    each of the network's three other colours.
    """
    places = by_colour(position)
    rules = position.rules
    roller = rules.colours[position.mover]
    found: list[Inputs] = []
    for colour, tokens in enumerate(places):
        if min(tokens) == rules.home:
            found.append([])
            continue
        rolls = colour == roller
        dense = _totals(rules, tokens, rolls, position.misses if rolls else 0)
        dense += _dangers(rules, places, colour, roller, groups[colour])
        found.append(count(tokens) + [(SLOTS + index, value) for index, value in enumerate(dense) if value])
    return found


def towers(position: LudoPosition) -> list[Inputs]:
    """For each colour of the cross, the network's inputs: its features and then the others', clockwise."""
    seen = features(position, _count, ONE_BY_ONE)
    return [
        [
            (ahead * FEATURES + index, value)
            for ahead in range(COLOURS if seen[colour] else 0)
            for index, value in seen[(colour + ahead) % COLOURS]
        ]
        for colour in range(COLOURS)
    ]


def _count(tokens: Tokens) -> Inputs:
    return [(progress - YARD, tokens.count(progress) * UNIT) for progress in set(tokens)]


def _totals(rules: Rules, tokens: Tokens, rolls: bool, misses: int) -> list[int]:
    progress = scale_of(rules.board).progress
    scaled = [progress[at] for at in tokens]
    stacked = [progress[at] + REENTRY for at in tokens if rules.exposed[at] and tokens.count(at) > 1]
    return [
        UNIT,
        UNIT * rolls,
        UNIT // 2 * misses,
        UNIT * rules.needs_six(tokens),
        UNIT // 2 * rules.blockades,
        UNIT // 2 * (not rules.safe_stars),
        UNIT // 2 * (rules.teams and rules.board is CROSS),
        3 * sum([at + REENTRY for at in scaled if at != YARD]),
        sum([at * at for at in scaled]) >> 4,
        6 * (min(scaled) - YARD),
        UNIT // 4 * len(stacked),
        2 * sum(stacked),
    ]


def _dangers(rules: Rules, places: Places, colour: int, roller: int, groups: Groups) -> list[int]:
    tokens, arms, scale = places[colour], len(places), scale_of(rules.board)
    dangers: list[int] = []
    stakes = [0] * TOKENS
    imminent = imminent_stake = 0
    for group in groups:
        ways = stake = chased = besieged = followed = gauntlet = 0
        for ahead in group:
            if rules.teams and ahead % rules.sides == 0:
                continue
            hunters = [at - YARD for at in set(places[(colour + ahead) % arms])]
            # Whether this rival rolls before the colour can get away.
            rolls_first = 0 < (roller - colour) % arms <= ahead
            for token, at in enumerate(tokens):
                there = rules.board.same_square[ahead][at]
                if there is None:
                    continue
                threats = scale.threats[there]
                threat = sum([threats[hunter] for hunter in hunters])
                near, soon, ever = threat & 255, threat >> 8 & 255, threat >> 16
                worth = scale.progress[at] + REENTRY
                if rules.exposed[at] and not (rules.blockades and tokens.count(at) > 1):
                    ways += near
                    stake += near * worth
                    stakes[token] += near * worth
                    chased += soon * worth
                    if rolls_first:
                        imminent += near
                        imminent_stake += near * worth
                else:
                    besieged += (2 * near + soon) * worth
                followed += ever * worth
                gauntlet += ever * worth * (COLUMN - scale.progress[at])
        dangers += [ways * 16, stake >> 1, chased >> 2, besieged >> 3, followed >> 1, gauntlet >> 5]
    return dangers + [imminent * 16, imminent_stake >> 1, max(stakes) >> 1]
