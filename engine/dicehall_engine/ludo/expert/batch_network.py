"""Expert's network on numpy. Doubles hold its whole numbers exactly, so it gives network.py's very scores."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from dicehall_engine.ludo.expert.batch_six_arms import tower_inputs
from dicehall_engine.ludo.expert.features import UNIT
from dicehall_engine.ludo.expert.scenes import Floats, Ints, Scenes, scenes_of
from dicehall_engine.ludo.expert.weights import PRECISION

if TYPE_CHECKING:
    from dicehall_engine.ludo.expert.weights import Layer
    from dicehall_engine.ludo.position import LudoPosition

# OpenBLAS spreads a product of more multiplications than this over threads, and on a busy machine waiting
# for them takes milliseconds.
ONE_THREAD = 1 << 18
# A process that has forbidden those threads takes a product whole, in a third of the time.
THREADLESS = os.environ.get("OPENBLAS_NUM_THREADS") == "1"
# Positions. Many more would not fit the processor's cache.
AT_ONCE = 128


def _product(values: Floats, weights: Floats) -> Floats:
    if THREADLESS:
        return values @ weights
    rows = max(1, ONE_THREAD // weights.size)
    return np.concatenate([values[at : at + rows] @ weights for at in range(0, len(values), rows)])


class BatchNetwork:
    def __init__(self, layers: list[Layer]) -> None:
        self._layers = [(np.array(layer[:-1], float), UNIT * np.array(layer[-1], float)) for layer in layers]

    def scores(self, positions: Sequence[LudoPosition]) -> list[list[int]]:
        """For each position, all on one board, a score for each colour; 0 for one that is not playing."""
        if not positions:
            return []
        found: list[list[int]] = self.scene_scores(scenes_of(positions)).tolist()
        return found

    def scene_scores(self, scenes: Scenes) -> Ints:
        return np.concatenate([self._part_scores(part) for part in scenes.in_parts(AT_ONCE)])

    def _part_scores(self, scenes: Scenes) -> Ints:
        values, playing = tower_inputs(scenes)
        for weights, biases in self._layers[:-1]:
            values = _product(values, weights)
            values += biases
            np.maximum(values, 0, out=values)
            values *= 1 / (1 << PRECISION)
            np.floor(values, out=values)
        weights, biases = self._layers[-1]
        scores = np.zeros(playing.shape, np.int64)
        scores[playing] = (_product(values, weights) + biases)[:, 0]
        return scores
