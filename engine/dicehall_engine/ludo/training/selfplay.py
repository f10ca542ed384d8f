"""TD(λ) over many matches played side by side."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from dicehall_engine.ludo.board import HOME, TOKENS
from dicehall_engine.ludo.expert.batch_features import tower_inputs
from dicehall_engine.ludo.expert.features import COLOURS
from dicehall_engine.ludo.expert.scenes import Floats, Scenes, scenes_of
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.training.learner import Learner
from dicehall_engine.ludo.training.simulator import outcomes, sides

CHECKPOINT_FORMAT = 1
TABLES = 1024
ROLLS_IN_A_ROUND = 16
BATCH = 512
EXPLORATION = 0.03
# From the first match to the last.
TRACE = (0.85, 0.5)
RATE = (0.002, 0.00005)
# The share of tables with 2, 3 and 4 players, and the share that draws house rules.
SIZES = (0.33, 0.15, 0.52)
HOUSE_RULES = 0.25


class Lesson(NamedTuple):
    """One roll at every table."""

    before: Scenes
    best: Floats
    """Each colour's chance after the best move."""
    carries_on: Floats
    """1 where the best move was played and the match went on, so that later rolls bear on this one."""


class SelfPlay:
    """A training run. The same seed and count of matches give the same weights, resumed or not."""

    def __init__(self, seed: int, matches: int) -> None:
        self.seed = seed
        self.matches = matches
        self.played = 0
        self._random = np.random.default_rng(seed)
        self.learner = Learner.untrained(self._random)
        self._openings = _openings(self._random)
        self._scenes = self._openings

    @property
    def done(self) -> bool:
        return self.played >= self.matches

    def play_round(self) -> None:
        """Play a few rolls at every table, and learn from them."""
        along = min(1.0, self.played / self.matches)
        trace = TRACE[0] + along * (TRACE[1] - TRACE[0])
        rate = RATE[0] * (RATE[1] / RATE[0]) ** along
        lessons = [self._roll() for _ in range(ROLLS_IN_A_ROUND)]
        targets = [lessons[-1].best]
        for lesson in reversed(lessons[:-1]):
            targets.append(lesson.best + trace * lesson.carries_on * (targets[-1] - lesson.best))
        wanted = np.concatenate(targets[::-1])
        seen = Scenes(
            *(np.concatenate(arrays, axis=-1) for arrays in zip(*(each.before for each in lessons)))
        )
        for batch in self._random.permutation(len(wanted)).reshape(-1, BATCH):
            scenes = seen.take(batch)
            gradient = self.learner.gradient(*tower_inputs(scenes), scenes.teams, wanted[batch])
            self.learner.descend(gradient, rate)

    def _roll(self) -> Lesson:
        before, random = self._scenes, self._random
        match, token, after, won = outcomes(before, random.integers(1, 7, TABLES, np.int32))
        mover = before.roller[match]
        chances = self.learner.chances(*tower_inputs(after), after.teams)
        chances[won] = sides(mover[won], after.teams[won]).T

        index = np.zeros((TABLES, TOKENS), np.intp)
        index[match, token] = each = np.arange(len(match))
        merit, whim = np.full((2, TABLES, TOKENS), -1.0)
        merit[match, token] = chances[each, mover]
        whim[match, token] = random.random(len(match))
        tables = np.arange(TABLES)
        best = index[tables, merit.argmax(axis=1)]
        played = np.where(random.random(TABLES) < EXPLORATION, index[tables, whim.argmax(axis=1)], best)

        over = won[played]
        self.played += int(over.sum())
        self._scenes = Scenes(*(np.where(over, *pair) for pair in zip(self._openings, after.take(played))))
        return Lesson(before, chances[best], ((played == best) & ~over).astype(np.float32)[:, None])

    def checkpoint(self) -> dict[str, Any]:
        """Arrays from which `resumed` carries on."""
        facts = {
            "format": CHECKPOINT_FORMAT,
            "seed": self.seed,
            "matches": self.matches,
            "played": self.played,
            "steps": self.learner.steps,
            "random": self._random.bit_generator.state,
        }
        return {"facts": json.dumps(facts), "memory": self.learner.memory, **self._scenes._asdict()}

    @classmethod
    def resumed(cls, checkpoint: Mapping[str, Any]) -> SelfPlay:
        facts = json.loads(str(checkpoint["facts"]))
        if facts["format"] != CHECKPOINT_FORMAT:
            raise ValueError(f"it has format {facts['format']}, and this release reads {CHECKPOINT_FORMAT}")
        run = cls(facts["seed"], facts["matches"])
        run.played = facts["played"]
        run.learner = Learner(checkpoint["memory"], facts["steps"])
        run._random.bit_generator.state = facts["random"]
        run._scenes = Scenes(*(checkpoint[name] for name in Scenes._fields))
        return run


def _openings(random: np.random.Generator) -> Scenes:
    positions, neighbours = [], []
    for _ in range(TABLES):
        players = int(random.choice((2, 3, 4), p=SIZES))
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
