"""What Expert's network is told about a position, as whole numbers so that every runtime agrees.

A scene always has four colours of four tokens. Tokens that a quick game lacks are home already, and so are
all those of a colour that is absent or has finished, which leaves the same race to judge.
batch_features.py computes the same numbers with numpy. Changing either calls for new weights.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import COLUMN, HOME, SAME_SQUARE, TOKENS, YARD
from dicehall_engine.ludo.rules import needs_six

if TYPE_CHECKING:
    from dicehall_engine.ludo.position import LudoPosition
    from dicehall_engine.ludo.rules import Places, Rules

COLOURS = 4
ALL_HOME = (HOME,) * TOKENS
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


THREATS = [[_threat(there, at) for at in range(YARD, HOME + 1)] for there in range(COLUMN)]


def by_colour(position: LudoPosition) -> Places:
    places: list[tuple[int, ...]] = [ALL_HOME] * COLOURS
    for colour, tokens in zip(position.rules.colours, position.places):
        places[colour] = tokens + ALL_HOME[len(tokens) :]
    return tuple(places)


def features(position: LudoPosition) -> list[list[tuple[int, int]]]:
    """For each colour, the index and value of every feature that is not zero."""
    places = by_colour(position)
    rules = position.rules
    roller = rules.colours[position.seat]
    found: list[list[tuple[int, int]]] = []
    for colour, tokens in enumerate(places):
        if tokens == ALL_HOME:
            found.append([])
            continue
        rolls = colour == roller
        dense = _totals(rules, tokens, rolls, position.misses if rolls else 0)
        dense += _dangers(rules, places, colour, roller)
        counts = [(progress - YARD, tokens.count(progress) * UNIT) for progress in set(tokens)]
        found.append(counts + [(SLOTS + index, value) for index, value in enumerate(dense) if value])
    return found


def _totals(rules: Rules, tokens: tuple[int, ...], rolls: bool, misses: int) -> list[int]:
    stacked = [at + REENTRY for at in tokens if rules.exposed[at] and tokens.count(at) > 1]
    return [
        UNIT,
        UNIT * rolls,
        UNIT // 2 * misses,
        UNIT * needs_six(tokens),
        UNIT // 2 * rules.blockades,
        UNIT // 2 * (not rules.safe_stars),
        UNIT // 2 * rules.teams,
        3 * sum([at + REENTRY for at in tokens if at != YARD]),
        sum([at * at for at in tokens]) >> 4,
        6 * (min(tokens) - YARD),
        UNIT // 4 * len(stacked),
        2 * sum(stacked),
    ]


def _dangers(rules: Rules, places: Places, colour: int, roller: int) -> list[int]:
    tokens = places[colour]
    dangers: list[int] = []
    stakes = [0] * TOKENS
    imminent = imminent_stake = 0
    for ahead in range(1, COLOURS):
        partner = rules.teams and ahead == 2
        hunters = [] if partner else [at - YARD for at in set(places[(colour + ahead) % COLOURS])]
        ways = stake = chased = besieged = followed = gauntlet = 0
        for token, at in enumerate(tokens):
            there = SAME_SQUARE[ahead][at]
            if there is None:
                continue
            threats = THREATS[there]
            threat = sum([threats[hunter] for hunter in hunters])
            near, soon, ever = threat & 255, threat >> 8 & 255, threat >> 16
            worth = at + REENTRY
            if rules.exposed[at] and not (rules.blockades and tokens.count(at) > 1):
                ways += near
                stake += near * worth
                stakes[token] += near * worth
                chased += soon * worth
            else:
                besieged += (2 * near + soon) * worth
            followed += ever * worth
            gauntlet += ever * worth * (COLUMN - at)
        dangers += [ways * 16, stake >> 1, chased >> 2, besieged >> 3, followed >> 1, gauntlet >> 5]
        if 0 < (roller - colour) % COLOURS <= ahead:
            # This rival rolls before the colour can get away.
            imminent += ways
            imminent_stake += stake
    return dangers + [imminent * 16, imminent_stake >> 1, max(stakes) >> 1]
