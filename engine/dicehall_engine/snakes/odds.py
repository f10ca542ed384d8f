"""How long a board takes one token, solved from its Markov chain."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from dicehall_engine.snakes.track import GOAL, START

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.snakes.track import Track


class Chain:
    """A track's turns, reduced by removing one square at a time, highest first.

    Only sums and products of chances occur, so even a board that takes billions of turns keeps its digits.
    """

    def __init__(self, track: Track) -> None:
        self._squares = track.reachable()
        self._onward = {square: track.turn_ends(square) for square in self._squares}
        self._leaves: dict[int, float] = {}
        self._enters: dict[int, list[tuple[int, float]]] = {}
        for index in range(len(self._squares) - 1, -1, -1):
            self._remove(self._squares[index], self._squares[:index])

    def _remove(self, square: int, lower: list[int]) -> None:
        onward = self._onward[square]
        onward.pop(square, None)
        exits = sorted(onward.items())
        leaves = self._leaves[square] = sum([chance for _, chance in exits])
        enters = self._enters[square] = []
        for source in lower:
            row = self._onward[source]
            if square in row:
                share = row.pop(square) / leaves
                enters.append((source, share))
                for end, chance in exits:
                    row[end] = row.get(end, 0.0) + share * chance

    def total(self, costs: dict[int, float] | None = None) -> dict[int, float]:
        """From each square, the expected sum of `costs` (1 if not given) over the turns still to play."""
        carried = dict(costs) if costs else dict.fromkeys(self._squares, 1.0)
        for square in reversed(self._squares):
            for source, share in self._enters[square]:
                carried[source] += share * carried[square]
        totals = {GOAL: 0.0}
        for square in self._squares:
            later = sum([chance * totals[end] for end, chance in sorted(self._onward[square].items())])
            totals[square] = (carried[square] + later) / self._leaves[square]
        return totals


def expected_turns(track: Track) -> float:
    return Chain(track).total()[START]


def odds(track: Track) -> Json:
    """The mean, the standard deviation and the least of the turns that one token needs."""
    chain = Chain(track)
    means = chain.total()
    squares = chain.total({square: 2 * mean - 1 for square, mean in means.items()})
    return {
        "expected_turns": means[START],
        "standard_deviation": math.sqrt(max(0.0, squares[START] - means[START] ** 2)),
        "fewest_turns": _fewest_turns(track),
    }


def _fewest_turns(track: Track) -> int:
    turns = 0
    seen = {START}
    frontier = {START}
    while GOAL not in frontier:
        frontier = {end for square in frontier for end in track.turn_ends(square) if end not in seen}
        seen |= frontier
        turns += 1
    return turns
