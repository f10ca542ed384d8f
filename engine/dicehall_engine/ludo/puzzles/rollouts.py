"""Checking a judgement by playing on from each move several times, on the same dice."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.expert.batch_network import BatchNetwork
from dicehall_engine.ludo.expert.player import SCORE_UNIT
from dicehall_engine.ludo.expert.scenes import Floats, Scenes, scenes_of
from dicehall_engine.ludo.lookahead import FACES
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.ludo.training.simulator import judged_every_face
from dicehall_engine.memo import remember

# Few trials will do, since the luck is taken out of each.
TRIALS = 12
ROLLS = 8


@remember(1)
def _network() -> BatchNetwork:
    return BatchNetwork(weights.decode(weights.shipped()))


def _chances(scenes: Scenes) -> Floats:
    strengths = np.exp(_network().scene_scores(scenes) / SCORE_UNIT) * scenes.playing().T
    chances: Floats = strengths / strengths.sum(axis=1, keepdims=True)
    return chances


def roll_out(starts: Sequence[LudoPosition], seat: int, random: np.random.Generator) -> Floats:
    """By start and trial, the seat's chance after Expert has played ROLLS rolls for all, less their luck.

    The starts are on the cross, with a roll due and no teams.
    """
    # At each roll, every face falls in as many trials as any other.
    dice = random.permuted(np.tile(np.arange(TRIALS) % len(FACES), (ROLLS, 1)), axis=1)
    colour = starts[0].rules.colours[seat]
    live = np.arange(len(starts) * TRIALS)
    scenes, (chance, luck) = scenes_of(starts).take(live // TRIALS), np.zeros((2, len(live)))
    for faces in dice:
        moves, expected = judged_every_face(scenes, _chances)
        played = moves.best[faces[live % TRIALS] * len(live) + np.arange(len(live))]
        chance[live] = moves.chances[played, colour]
        luck[live] += chance[live] - expected[:, colour]
        going = ~moves.outcomes.won[played]
        scenes, live = moves.outcomes.after.take(played[going]), live[going]
        if not len(live):
            break
    return np.reshape(chance - luck, (len(starts), TRIALS))
