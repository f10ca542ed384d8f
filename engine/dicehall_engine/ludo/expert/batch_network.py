"""Expert's network on numpy. Doubles hold its whole numbers exactly, so it gives network.py's very scores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from dicehall_engine.ludo.expert.batch_features import tower_inputs
from dicehall_engine.ludo.expert.features import COLOURS, FEATURES, UNIT
from dicehall_engine.ludo.expert.scenes import Floats, scenes_of
from dicehall_engine.ludo.expert.weights import PRECISION

if TYPE_CHECKING:
    from dicehall_engine.ludo.expert.features import Inputs
    from dicehall_engine.ludo.expert.weights import Layer
    from dicehall_engine.ludo.position import LudoPosition

# OpenBLAS spreads a product of more multiplications than this over threads, and on a busy machine waiting
# for them takes milliseconds.
ONE_THREAD = 1 << 18


def _product(values: Floats, weights: Floats) -> Floats:
    rows = max(1, ONE_THREAD // weights.size)
    return np.concatenate([values[at : at + rows] @ weights for at in range(0, len(values), rows)])


class BatchNetwork:
    def __init__(self, layers: list[Layer]) -> None:
        self._layers = [(np.array(layer[:-1], float), UNIT * np.array(layer[-1], float)) for layer in layers]

    def scores(self, positions: Sequence[LudoPosition]) -> list[list[int]]:
        """For each position on the cross, a score for each colour; 0 for one that is not playing."""
        values, playing = tower_inputs(scenes_of(positions))
        scores = np.zeros(playing.shape, np.int64)
        scores[playing] = self._towers(values)
        return [row.tolist() for row in scores]

    def tower_scores(self, rows: Sequence[Inputs]) -> list[int]:
        """A score for each row of inputs; 0 for an empty one."""
        values = np.zeros((len(rows), COLOURS * FEATURES))
        for row, inputs in zip(values, rows):
            row[[index for index, _ in inputs]] = [value for _, value in inputs]
        return [int(score) if inputs else 0 for score, inputs in zip(self._towers(values), rows)]

    def _towers(self, values: Floats) -> Floats:
        for weights, biases in self._layers[:-1]:
            values = np.floor(np.maximum(_product(values, weights) + biases, 0) / (1 << PRECISION))
        weights, biases = self._layers[-1]
        scores: Floats = (_product(values, weights) + biases)[:, 0]
        return scores
