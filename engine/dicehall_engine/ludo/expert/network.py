"""Expert's network in plain Python, for the browser.

MicroPython manages about a thousand multiplications a millisecond, but multiplies long integers in C. So a
row of weights is packed into one integer, 32 bits a weight, and one multiplication scales the whole row.
"""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import CROSS
from dicehall_engine.ludo.expert import six_arms
from dicehall_engine.ludo.expert.features import UNIT, towers
from dicehall_engine.ludo.expert.weights import PRECISION

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dicehall_engine.ludo.expert.features import Inputs
    from dicehall_engine.ludo.expert.weights import Layer
    from dicehall_engine.ludo.position import LudoPosition

# Added to every sum, so that a negative one never borrows from its neighbour.
ZERO = 1 << 29


class PackedLayer:
    def __init__(self, layer: Layer) -> None:
        self._width = len(layer[0])
        self._format = f"<{self._width}i"
        zeros = self._pack([0] * self._width)
        self._rows = [self._pack(row) - zeros for row in layer]
        self._biases = zeros + UNIT * self._rows.pop()
        self._last: dict[int, tuple[int, dict[int, int]]] = {}

    def _pack(self, row: Sequence[int]) -> int:
        return int.from_bytes(struct.pack(self._format, *[ZERO + weight for weight in row]), "little")

    def sums(self, inputs: Inputs) -> tuple[int, ...]:
        """Each output plus ZERO, from the index and value of the inputs that are not zero."""
        rows, total = self._rows, self._biases
        for index, value in inputs:
            total += rows[index] * value
        return self._unpack(total)

    def sums_for(self, colour: int, inputs: Inputs) -> tuple[int, ...]:
        """The same, from what has changed since this colour was last seen, which after one move is little."""
        rows = self._rows
        total, before = self._last.pop(colour, (self._biases, {}))
        for index, value in inputs:
            change = value - before.pop(index, 0)
            if change:
                total += rows[index] * change
        for index, value in before.items():
            total -= rows[index] * value
        self._last[colour] = total, dict(inputs)
        return self._unpack(total)

    def _unpack(self, total: int) -> tuple[int, ...]:
        return struct.unpack(self._format, total.to_bytes(4 * self._width, "little"))


class PlainNetwork:
    def __init__(self, layers: list[Layer]) -> None:
        self._first, *self._later = [PackedLayer(layer) for layer in layers]

    def scores(self, positions: Sequence[LudoPosition]) -> list[list[int]]:
        """For each position, a score for each colour; 0 for one that is not playing."""
        seen = [towers(each) if each.rules.board is CROSS else six_arms.towers(each) for each in positions]
        return [
            [self._tower(colour, inputs) if inputs else 0 for colour, inputs in enumerate(rows)]
            for rows in seen
        ]

    def _tower(self, colour: int, inputs: Inputs) -> int:
        sums = self._first.sums_for(colour, inputs)
        for layer in self._later:
            sums = layer.sums(
                [(unit, (total - ZERO) >> PRECISION) for unit, total in enumerate(sums) if total > ZERO]
            )
        return sums[0] - ZERO
