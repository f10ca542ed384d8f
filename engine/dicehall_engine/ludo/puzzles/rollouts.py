"""Checking a judgement by playing on from each move many times, on the same dice."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from dicehall_engine.ludo.board import TOKENS
from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.expert.batch_network import BatchNetwork
from dicehall_engine.ludo.expert.player import SCORE_UNIT
from dicehall_engine.ludo.expert.scenes import Floats, scenes_of
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.ludo.training.simulator import outcomes
from dicehall_engine.memo import remember

# Each run of three first rolls comes up once.
TRIALS = 216
ROLLS = 16


@remember(1)
def _network() -> BatchNetwork:
    return BatchNetwork(weights.decode(weights.shipped()))


def roll_out(starts: Sequence[LudoPosition], seat: int, random: np.random.Generator) -> Floats:
    """By start and trial, the seat's chance after Expert has played ROLLS rolls for everyone.

    The starts are on the cross, with a roll due and no teams.
    """
    dice = random.integers(1, 7, (ROLLS, TRIALS), np.int32)
    dice[:3] = np.indices((6, 6, 6)).reshape(3, -1) + 1
    colour = starts[0].rules.colours[seat]
    live = np.arange(len(starts) * TRIALS)
    scenes, found = scenes_of(starts).take(live // TRIALS), np.zeros(len(live))
    for faces in dice:
        match, token, after, won = outcomes(scenes, faces[live % TRIALS])
        mover, each = scenes.roller[match], np.arange(len(match))
        strengths = np.exp(_network().scene_scores(after) / SCORE_UNIT) * after.playing().T
        chances = strengths / strengths.sum(axis=1, keepdims=True)
        chances[won] = np.eye(chances.shape[1])[mover[won]]
        merit, index = np.full((len(live), TOKENS), -1.0), np.zeros((len(live), TOKENS), np.intp)
        merit[match, token], index[match, token] = chances[each, mover], each
        best = index[np.arange(len(live)), merit.argmax(axis=1)]
        found[live] = chances[best, colour]
        scenes, live = after.take(best[~won[best]]), live[~won[best]]
        if not len(live):
            break
    return found.reshape(len(starts), TRIALS)
