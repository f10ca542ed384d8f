"""The numbers of six_arms.py, for many scenes at once."""

from __future__ import annotations

import numpy as np

from dicehall_engine.ludo.board import SIX_ARMS
from dicehall_engine.ludo.expert import batch_features, six_arms
from dicehall_engine.ludo.expert.features import COLOURS, FEATURES, SLOTS
from dicehall_engine.ludo.expert.scenes import Flags, Floats, Ints, Scenes
from dicehall_engine.memo import remember

ARMS = SIX_ARMS.arms


def tower_inputs(scenes: Scenes) -> tuple[Floats, Flags]:
    """As batch_features.py's, on either board."""
    if scenes.board is not SIX_ARMS:
        return batch_features.tower_inputs(scenes)
    playing = scenes.playing().T
    kinds, kind = np.unique(playing @ (1 << np.arange(ARMS)), return_inverse=True)
    groups, members = (np.array(each)[kind] for each in zip(*map(_merging, kinds.tolist())))
    seen = np.empty((len(playing), ARMS, FEATURES), np.float32)
    seen[:, :, SLOTS:] = batch_features.dense_features(
        scenes, np.ascontiguousarray(groups.transpose(1, 2, 3, 0))
    )[0].T
    seen[:, :, :SLOTS] = _shares()[scenes.safe_stars, scenes.places].sum(axis=1).transpose(1, 0, 2)
    rows = members @ seen
    rows /= np.maximum(1, members.sum(axis=2))[:, :, None]
    return np.floor(rows, out=rows).reshape(-1, ARMS, COLOURS * FEATURES)[playing], playing


@remember(1 << ARMS)
def _merging(kind: int) -> tuple[Ints, Floats]:
    """Each colour's groups of neighbours; and for each block of each tower, the colours that it averages."""
    racing = tuple(colour for colour in range(ARMS) if kind >> colour & 1)
    groups = np.zeros((ARMS, COLOURS, ARMS), np.int32)
    for colour, each in enumerate(six_arms.groups_of(racing)):
        for block, group in enumerate(((0,), *each)):
            groups[colour, block, list(group)] = 1
    members = np.concatenate([np.roll(groups[colour], colour, axis=1) for colour in range(ARMS)])
    return groups[:, 1:, 1:], (members * np.isin(range(ARMS), racing)).astype(np.float32)


@remember(1)
def _shares() -> Floats:
    """By `safe_stars`, progress and slot."""
    tables = np.zeros((2, len(six_arms.slots_of(True)), SLOTS), np.float32)
    for safe_stars, table in zip((False, True), tables):
        for row, shares in zip(table, six_arms.slots_of(safe_stars)):
            for slot, share in shares:
                row[slot] += share
    return tables
