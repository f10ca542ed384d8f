"""Master's network: Expert's, widened and taught further with the luck taken out.

Each lesson is the mean over all six faces, not the one that fell. That is many times the work, but it has so
little noise that it is worth studying several times.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.expert.batch_features import tower_inputs
from dicehall_engine.ludo.expert.features import COLOURS
from dicehall_engine.ludo.expert.scenes import Floats, Ints, Scenes, joined
from dicehall_engine.ludo.lookahead import FACES
from dicehall_engine.ludo.training.learner import WIDTHS, Learner
from dicehall_engine.ludo.training.selfplay import ROLLS_IN_A_ROUND, TABLES, Lesson, SelfPlay
from dicehall_engine.ludo.training.simulator import judged_every_face

WIDER = (WIDTHS[0], 160, 64, 1)
# Lessons are kept for this many rounds, and each round studies one in SAMPLED of them.
KEPT_ROUNDS, SAMPLED = 32, 4
BATCH = 256
# The most rolls that a table plays before the first lesson. The run is short, so without a head start every
# table would teach the same part of a match at once.
HEAD_START = 300
# Scenes. Many more would not fit the processor's cache.
AT_ONCE = 256
_TABLES = np.arange(TABLES)


class Refining(SelfPlay):
    level = "master"
    sizes = (0.42, 0.1, 0.48)
    traces, rates = (0.6, 0.6), (0.0006, 0.0006)
    exploration = 0.08

    def __init__(self, seed: int, matches: int) -> None:
        super().__init__(seed, matches)
        self._kept, self._wanted = self._scenes.take(_TABLES[:0]), np.zeros((0, COLOURS), np.float32)

    def _pupil(self) -> Learner:
        return Learner.widened(weights.decode(weights.shipped()), self._random, WIDER)

    def play_round(self) -> None:
        self._teacher = self.learner.averaged()
        if not self.learner.steps:
            for roll in range(HEAD_START):
                super()._roll()
                self._begin_again(np.equal(_TABLES % HEAD_START, roll))
            self.played = 0
        super().play_round()

    def _roll(self) -> Lesson:
        moves, expected = judged_every_face(self._scenes, self._chances)
        return self._play(moves, self._random.integers(len(FACES), size=TABLES) * TABLES + _TABLES, expected)

    def _chances(self, scenes: Scenes) -> Floats:
        parts = scenes.in_parts(AT_ONCE)
        return np.concatenate([self._teacher.chances(*tower_inputs(part), part.teams) for part in parts])

    def _to_study(self, seen: Scenes, wanted: Floats) -> tuple[Scenes, Floats, Ints]:
        most = KEPT_ROUNDS * ROLLS_IN_A_ROUND * TABLES
        self._wanted = np.concatenate([wanted, self._wanted])[:most]
        self._kept = joined([seen, self._kept]).take(np.arange(len(self._wanted)))
        order = self._random.permutation(len(self._wanted)).reshape(SAMPLED, -1, BATCH)[0]
        return self._kept, self._wanted, order

    def checkpoint(self) -> dict[str, Any]:
        kept = {f"kept_{name}": array.astype(np.int8) for name, array in self._kept._asdict().items()}
        return {**super().checkpoint(), **kept, "wanted": self._wanted}

    @classmethod
    def resumed(cls, checkpoint: Mapping[str, Any]) -> Self:
        run = super().resumed(checkpoint)
        run._kept = Scenes(*(checkpoint[f"kept_{name}"].astype(np.int32) for name in Scenes._fields))
        run._wanted = checkpoint["wanted"]
        return run
