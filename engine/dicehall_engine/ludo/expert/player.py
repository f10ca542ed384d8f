"""From the network's scores to chances and choices."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import CROSS
from dicehall_engine.ludo.expert import six_arms, weights
from dicehall_engine.ludo.expert.features import UNIT
from dicehall_engine.memo import remember

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dicehall_engine.ludo.expert.batch_network import BatchNetwork
    from dicehall_engine.ludo.expert.network import PlainNetwork
    from dicehall_engine.ludo.position import LudoPosition

    Scored = tuple[int, LudoPosition, list[int]]
    """A token, the position once it has moved, and the network's scores for that."""

SCORE_UNIT = UNIT << weights.PRECISION
# No trained network scores near this. It keeps any other file of weights from overflowing a float.
WILDEST = 100.0


class Expert:
    """Positions that are asked about together are on one board."""

    def __init__(self, network: BatchNetwork | PlainNetwork) -> None:
        self._network = network

    def choose(self, position: LudoPosition) -> int:
        return self.choose_each([position])[0]

    def choose_each(self, positions: Sequence[LudoPosition]) -> list[int]:
        """The token to move in each position; with numpy, much faster than one position at a time."""
        return [token for token, _, _ in self._best_moves(positions)]

    def chances(self, position: LudoPosition) -> list[float]:
        """Each seat's chance to come first, if all play as Expert does. Partners share one chance."""
        if position.ranks:
            return [float(rank == 1) for rank in position.ranks]
        rules = position.rules
        home = rules.sides_home(position.finished)
        if home:
            return [float(seat in rules.side(home[0])) for seat in range(rules.players)]
        if position.movable:
            _, after, scores = self._best_moves([position])[0]
            return _chances(after, scores)
        return _chances(position, self._network.scores([position])[0])

    def prospects(self, positions: Sequence[LudoPosition]) -> list[list[float]]:
        """For each position with a roll due, each side's chance to be the next one home."""
        found = []
        for position, scores in zip(positions, self._network.scores(positions)):
            strengths, sides = _strengths(position, scores), position.rules.sides
            total = 0.0
            for strength in strengths:
                total += strength
            for seat in range(sides, len(strengths)):
                strengths[seat % sides] += strengths[seat]
            found.append([share / total for share in strengths[:sides]])
        return found

    def _best_moves(self, positions: Sequence[LudoPosition]) -> list[Scored]:
        # A seat with a choice has two tokens out, so none of these moves ends its race.
        choices = [[(token, each.move(token)[0]) for token in each.distinct_moves()] for each in positions]
        scores = iter(self._network.scores([after for moves in choices for _, after in moves]))
        return [
            _best(position.seat, [(token, after, next(scores)) for token, after in moves])
            for position, moves in zip(positions, choices)
        ]


def _best(seat: int, moves: list[Scored]) -> Scored:
    return min(moves, key=lambda move: _odds_against(seat, move[1], move[2]))


def _strengths(position: LudoPosition, scores: list[int]) -> list[float]:
    """Numbers in proportion to each seat's chance to be the next to finish."""
    rules = position.rules
    by_seat = [scores[colour] / SCORE_UNIT for colour in rules.colours]
    if max(by_seat) > WILDEST or min(by_seat) < -WILDEST:
        by_seat = [max(-WILDEST, min(WILDEST, score)) for score in by_seat]
    if rules.teams and rules.board is not CROSS:
        by_seat = six_arms.for_teams(position, by_seat)
    strengths = list(map(math.exp, by_seat))
    for seat in position.finished:
        strengths[seat] = 0.0
    return strengths


def _odds_against(seat: int, position: LudoPosition, scores: list[int]) -> float:
    """Unlike a chance, odds still tell moves apart when the match is all but won."""
    side = position.rules.side(seat)
    ours = theirs = 0.0
    for other, strength in enumerate(_strengths(position, scores)):
        if other in side:
            ours += strength
        else:
            theirs += strength
    return theirs / ours


def _chances(position: LudoPosition, scores: list[int]) -> list[float]:
    strengths = _strengths(position, scores)
    total = sum(strengths)
    sides = [position.rules.side(seat) for seat in range(len(strengths))]
    return [sum([strengths[seat] for seat in side]) / total for side in sides]


def expert_from(data: bytes) -> Expert:
    """An Expert with the weights of this file, on numpy where there is numpy."""
    layers = weights.decode(data)
    try:
        from dicehall_engine.ludo.expert.batch_network import BatchNetwork
    except ImportError:
        from dicehall_engine.ludo.expert.network import PlainNetwork

        return Expert(PlainNetwork(layers))
    return Expert(BatchNetwork(layers))


@remember(1)
def shipped_expert() -> Expert:
    return expert_from(weights.shipped(weights.EXPERT))


@remember(1)
def shipped_master() -> Expert:
    return expert_from(weights.shipped(weights.MASTER))
