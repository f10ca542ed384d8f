"""TD(λ) over many matches played side by side."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from dicehall_engine.ludo.board import HOME
from dicehall_engine.ludo.expert.batch_features import tower_inputs
from dicehall_engine.ludo.expert.features import COLOURS
from dicehall_engine.ludo.expert.scenes import Flags, Floats, Ints, Scenes, joined, scenes_of
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.training.learner import Learner
from dicehall_engine.ludo.training.simulator import Judged, judged

CHECKPOINT_FORMAT = 1
TABLES = 1024
ROLLS_IN_A_ROUND = 16
BATCH = 512
# The share of tables that draws house rules.
HOUSE_RULES = 0.25


class Lesson(NamedTuple):
    """One roll at every table."""

    before: Scenes
    best: Floats
    """Each colour's chance after the best move."""
    expected: Floats
    """The chance that this roll shows for `before`."""
    carries_on: Floats
    """1 where the best move was played and the match went on, so that later rolls bear on this one."""


class SelfPlay:
    """A training run. The same seed and count of matches give the same weights, resumed or not."""

    level = "expert"
    sizes = (0.33, 0.15, 0.52)
    """The share of tables with 2, 3 and 4 players."""
    traces, rates = (0.85, 0.5), (0.002, 0.00005)
    """From the first match to the last."""
    exploration = 0.03

    def __init__(self, seed: int, matches: int) -> None:
        self.seed = seed
        self.matches = matches
        self.played = 0
        self._random = np.random.default_rng(seed)
        self.learner = self._pupil()
        self._openings = _openings(self._random, self.sizes)
        self._scenes = self._openings

    def _pupil(self) -> Learner:
        return Learner.untrained(self._random)

    @property
    def done(self) -> bool:
        return self.played >= self.matches

    def play_round(self) -> None:
        """Play a few rolls at every table, and learn from them."""
        along = min(1.0, self.played / self.matches)
        trace = self.traces[0] + along * (self.traces[1] - self.traces[0])
        rate = self.rates[0] * (self.rates[1] / self.rates[0]) ** along
        lessons = [self._roll() for _ in range(ROLLS_IN_A_ROUND)]
        targets = [lessons[-1].expected]
        for lesson in reversed(lessons[:-1]):
            targets.append(lesson.expected + trace * lesson.carries_on * (targets[-1] - lesson.best))
        wanted = np.concatenate(targets[::-1])
        seen, wanted, order = self._to_study(joined([each.before for each in lessons]), wanted)
        for batch in order:
            scenes = seen.take(batch)
            gradient = self.learner.gradient(*tower_inputs(scenes), scenes.teams, wanted[batch])
            self.learner.descend(gradient, rate)

    def _to_study(self, seen: Scenes, wanted: Floats) -> tuple[Scenes, Floats, Ints]:
        """From this round's scenes and their chances: all that are to be learnt from, and the batches."""
        return seen, wanted, self._random.permutation(len(wanted)).reshape(-1, BATCH)

    def _roll(self) -> Lesson:
        moves = judged(self._scenes, self._random.integers(1, 7, TABLES, np.int32), self._chances)
        return self._play(moves, np.arange(TABLES), moves.chances[moves.best])

    def _chances(self, scenes: Scenes) -> Floats:
        return self.learner.chances(*tower_inputs(scenes), scenes.teams)

    def _play(self, moves: Judged, rolled: Ints, expected: Floats) -> Lesson:
        """Moves on at every table. `rolled` says which of the rolls that were judged fell there."""
        before, random, best = self._scenes, self._random, moves.best[rolled]
        whim = moves.highest(random.random(len(moves.chances)))[rolled]
        played = np.where(random.random(TABLES) < self.exploration, whim, best)
        over = moves.outcomes.won[played]
        self.played += int(over.sum())
        self._scenes = moves.outcomes.after.take(played)
        self._begin_again(over)
        carries_on = ((played == best) & ~over).astype(np.float32)[:, None]
        return Lesson(before, moves.chances[best], expected, carries_on)

    def _begin_again(self, tables: Flags) -> None:
        self._scenes = Scenes(*(np.where(tables, *pair) for pair in zip(self._openings, self._scenes)))

    def checkpoint(self) -> dict[str, Any]:
        """Arrays from which `resumed` carries on."""
        facts = {
            "format": CHECKPOINT_FORMAT,
            "level": self.level,
            "seed": self.seed,
            "matches": self.matches,
            "played": self.played,
            "steps": self.learner.steps,
            "random": self._random.bit_generator.state,
        }
        return {"facts": json.dumps(facts), "memory": self.learner.memory, **self._scenes._asdict()}

    @classmethod
    def resumed(cls, checkpoint: Mapping[str, Any]) -> Self:
        facts = json.loads(str(checkpoint["facts"]))
        if facts["format"] != CHECKPOINT_FORMAT:
            raise ValueError(f"it has format {facts['format']}, and this release reads {CHECKPOINT_FORMAT}")
        if (level := facts.get("level", SelfPlay.level)) != cls.level:
            raise ValueError(f"it is a run with --level {level}")
        run = cls(facts["seed"], facts["matches"])
        run.played = facts["played"]
        run.learner = Learner(checkpoint["memory"], facts["steps"], run.learner.widths)
        run._random.bit_generator.state = facts["random"]
        run._scenes = Scenes(*(checkpoint[name] for name in Scenes._fields))
        return run


def _openings(random: np.random.Generator, sizes: tuple[float, ...]) -> Scenes:
    positions, neighbours = [], []
    for _ in range(TABLES):
        players = int(random.choice((2, 3, 4), p=sizes))
        house = random.random() < HOUSE_RULES
        options = _house_rules(random, players) if house else {}
        positions.append(Ludo().start(players, options, 0))
        neighbours.append(house and players == 3 and random.random() < 0.4)
    scenes = scenes_of(positions)
    # Playing on for second place can leave two neighbours, who never start a match together.
    scenes.places[COLOURS // 2, :, np.array(neighbours)] = HOME
    return scenes


def _house_rules(random: np.random.Generator, players: int) -> dict[str, Any]:
    return {
        "tokens": int(random.choice((2, 3, 4), p=(0.15, 0.15, 0.7))),
        "blockades": random.random() < 0.45,
        "safe_stars": random.random() < 0.6,
        "teams": players == 4 and random.random() < 0.5,
    }
