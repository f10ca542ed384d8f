"""The six-armed board, told to a network that was trained on the cross.

Threats are counted on the real board, and progress is scaled to the cross's. Each colour then sees its five
neighbours as three, each the mean of a group.

The network knows no teams but the cross's two pairs. So here it scores every colour as if it raced alone,
with partners who never capture, and `for_teams` makes one score of a team's.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import COLUMN, CROSS, HOME, SIX_ARMS, YARD
from dicehall_engine.ludo.expert.features import FEATURES, UNIT, features
from dicehall_engine.memo import remember

if TYPE_CHECKING:
    from dicehall_engine.ludo.expert.features import Groups, Inputs
    from dicehall_engine.ludo.position import LudoPosition

# A team is home when its last member is, so its score leans towards its lowest: the less of this, the more.
EVENNESS = 4.0
# A member who is home counts as this far ahead of the best who is not.
HOME_LEAD = 2.0
# By how many rivals still race: where the second and the third group begin among them.
CUTS = {1: (0, 1), 2: (1, 1), 3: (1, 2), 4: (1, 3), 5: (2, 3)}


def towers(position: LudoPosition) -> list[Inputs]:
    """For each colour, the network's inputs; none once it is home."""
    rules = position.rules
    racing = [colour for seat, colour in enumerate(rules.colours) if seat not in position.finished]
    groups = groups_of(tuple(racing))
    slots = slots_of(rules.safe_stars)
    seen = features(position, lambda tokens: [share for at in tokens for share in slots[at]], groups)
    return [_tower(seen, colour, groups[colour]) if own else [] for colour, own in enumerate(seen)]


def for_teams(position: LudoPosition, scores: list[float]) -> list[float]:
    """From each seat's score alone, one that gives it an equal part of its team's chance."""
    rules, finished = position.rules, position.finished
    home = HOME_LEAD + max([score for seat, score in enumerate(scores) if seat not in finished])
    lags, racing = [0.0] * rules.sides, [0] * rules.sides
    for seat, score in enumerate(scores):
        lags[seat % rules.sides] += math.exp(-(home if seat in finished else score) / EVENNESS)
        racing[seat % rules.sides] += seat not in finished
    each = [-EVENNESS * math.log(lag) - math.log(max(1, count)) for lag, count in zip(lags, racing)]
    return each * rules.team_size


@remember(64)
def groups_of(racing: tuple[int, ...]) -> list[Groups]:
    """Scores compare only if every colour sees as many rivals, so an empty arm gets no group to itself."""
    arms = SIX_ARMS.arms
    second, third = CUTS[len(racing) - 1]
    rivals = [
        tuple([ahead for ahead in range(1, arms) if (colour + ahead) % arms in racing])
        for colour in range(arms)
    ]
    return [(each[:second], each[second:third], each[third:]) for each in rivals]


def _tower(seen: list[Inputs], colour: int, groups: Groups) -> Inputs:
    inputs = []
    for block, group in enumerate(((0,),) + groups):
        members = [seen[(colour + ahead) % len(seen)] for ahead in group]
        playing = [member for member in members if member]
        sums: dict[int, int] = {}
        for member in playing:
            for index, value in member:
                sums[index] = sums.get(index, 0) + value
        inputs += [(block * FEATURES + index, value // len(playing)) for index, value in sums.items()]
    return inputs


@remember(2)
def slots_of(safe_stars: bool) -> list[Inputs]:
    """For each progress, and last the yard, the cross's slots that share a token there.

    On the ring they are the two nearest to its scaled progress that are as safe as its own square.
    """
    exposed, on_cross = SIX_ARMS.exposure(safe_stars), CROSS.exposure(safe_stars)
    last = SIX_ARMS.column - 1
    slots = []
    for at in range(SIX_ARMS.column):
        scaled = at * (COLUMN - 1) * UNIT // last
        alike = [square for square in range(COLUMN) if on_cross[square] == exposed[at]]
        below = max([alike[0]] + [square for square in alike if square * UNIT <= scaled])
        above = min([alike[-1]] + [square for square in alike if square * UNIT >= scaled])
        share = (scaled - below * UNIT) // (above - below) if above > below else 0
        slots.append([(below - YARD, UNIT - share), (above - YARD, share)])
    return slots + [[(at - YARD, UNIT)] for at in list(range(COLUMN, HOME + 1)) + [YARD]]
