"""The numbers of features.py, for many scenes at once."""

from __future__ import annotations

import numpy as np

from dicehall_engine.ludo.board import COLUMN, HOME, SAME_SQUARE, TOKENS, YARD
from dicehall_engine.ludo.expert.features import COLOURS, FEATURES, REENTRY, SLOTS, THREATS, UNIT
from dicehall_engine.ludo.expert.scenes import EXPOSED, Flags, Floats, Ints, Scenes

_COLOUR = np.arange(COLOURS, dtype=np.int32)[:, None]
_AHEAD = np.arange(1, COLOURS, dtype=np.int32)
_CLOCKWISE = (_COLOUR + np.arange(COLOURS)) % COLOURS
_EARLIER = np.tri(TOKENS, k=-1, dtype=bool)[:, :, None]
# By how far clockwise the rival sits, the slot of the hunted token and the slot of the hunter.
_THREATS = np.array(
    [
        [[0] * SLOTS if (there := same[at]) is None else THREATS[there] for at in range(YARD, HOME + 1)]
        for same in SAME_SQUARE[1:]
    ],
    np.int32,
)
_RIVAL_TABLE = ((_AHEAD - 1) * SLOTS * SLOTS)[:, None, None]


def tower_inputs(scenes: Scenes) -> tuple[Floats, Flags]:
    """A row for each colour still playing, scene by scene, and which colours those are, by scene and colour.

    A row holds the features of that colour and then of the others, clockwise.
    """
    playing = scenes.playing().T
    scene, colour = np.nonzero(playing)
    rows = batch_features(scenes).reshape(-1, FEATURES).take(COLOURS * scene[:, None] + _CLOCKWISE[colour], 0)
    return rows.reshape(-1, COLOURS * FEATURES), playing


def batch_features(scenes: Scenes) -> Floats:
    """By scene, colour and feature."""
    slots = scenes.places - YARD
    count = slots.shape[-1]
    together = slots[:, :, None] == slots[:, None]
    stack = together.sum(axis=2, dtype=np.int32)
    exposed = EXPOSED.take(scenes.safe_stars * SLOTS + slots)
    stacked = exposed & (stack > 1)
    # Tokens on one square threaten no more than one does, so all but the first hunt from home.
    hunters = np.where((together & _EARLIER).any(axis=2), HOME - YARD, slots)

    dense = np.empty((FEATURES - SLOTS, COLOURS, count), np.int32)
    _totals(scenes, stacked, dense[:12])
    _dangers(scenes, hunters, exposed & ~(stacked & (scenes.blockades > 0)), dense[12:])
    playing = scenes.playing()
    dense *= playing

    found = np.zeros((count, COLOURS, FEATURES), np.float32)
    found[:, :, SLOTS:] = dense.T
    found[np.arange(count), _COLOUR[:, None], slots] = stack * (UNIT * playing[:, None])
    return found


def _totals(scenes: Scenes, stacked: Flags, out: Ints) -> None:
    places = scenes.places
    worth = places + REENTRY
    entered = places != YARD
    rolls = scenes.roller == _COLOUR
    out[0] = UNIT
    out[1] = UNIT * rolls
    out[2] = UNIT // 2 * scenes.misses * rolls
    out[3] = UNIT * ~(entered & (places != HOME)).any(axis=1)
    out[4] = UNIT // 2 * scenes.blockades
    out[5] = UNIT // 2 * (1 - scenes.safe_stars)
    out[6] = UNIT // 2 * scenes.teams
    out[7] = 3 * _over_tokens(worth * entered)
    out[8] = _over_tokens(places * places) >> 4
    out[9] = 6 * (places.min(axis=1) - YARD)
    out[10] = UNIT // 4 * _over_tokens(stacked)
    out[11] = 2 * _over_tokens(worth * stacked)


def _dangers(scenes: Scenes, hunters: Ints, exposed: Flags, out: Ints) -> None:
    """Arrays here run over colour, rival, token and scene."""
    places = scenes.places[:, None]
    hunted = (places - YARD) * SLOTS + _RIVAL_TABLE
    threat = _over_tokens(_THREATS.take(hunted[:, :, :, None] + hunters[_CLOCKWISE[:, 1:], None]))
    threat[:, 1] *= 1 - scenes.teams
    in_the_open = threat * exposed[:, None]
    sheltered = threat - in_the_open
    worth = places + REENTRY
    near = in_the_open & 255
    stakes = near * worth
    followed = (threat >> 16) * worth
    ways, stake = _over_tokens(near), _over_tokens(stakes)

    by_rival = out[:-3].reshape(COLOURS - 1, 6, COLOURS, -1).transpose(1, 2, 0, 3)
    by_rival[0] = ways * 16
    by_rival[1] = stake >> 1
    by_rival[2] = _over_tokens((in_the_open >> 8 & 255) * worth) >> 2
    by_rival[3] = _over_tokens((2 * (sheltered & 255) + (sheltered >> 8 & 255)) * worth) >> 3
    by_rival[4] = _over_tokens(followed) >> 1
    by_rival[5] = _over_tokens(followed * (COLUMN - places)) >> 5

    wait = ((scenes.roller - _COLOUR) % COLOURS)[:, None]
    rolls_first = (wait > 0) & (wait <= _AHEAD[:, None])
    out[-3] = (ways * rolls_first).sum(axis=1) * 16
    out[-2] = (stake * rolls_first).sum(axis=1) >> 1
    out[-1] = stakes.sum(axis=1, dtype=np.int32).max(axis=1) >> 1


def _over_tokens(values: Ints | Flags) -> Ints:
    total: Ints = np.add.reduce(values, axis=-2, dtype=np.int32)
    return total
