"""The numbers of features.py, for many scenes at once."""

from __future__ import annotations

import numpy as np

from dicehall_engine.ludo.board import COLUMN, CROSS, TOKENS, YARD, Board
from dicehall_engine.ludo.expert.features import COLOURS, FEATURES, REENTRY, SLOTS, UNIT, scale_of
from dicehall_engine.ludo.expert.scenes import Flags, Floats, Ints, Scenes, exposure
from dicehall_engine.memo import remember

_EARLIER = np.tri(TOKENS, k=-1, dtype=bool)[:, :, None]
# Each of a rival's six dangers is cut down by this many bits.
_SHIFTS = np.array([0, 1, 2, 3, 1, 5], np.int32)[:, None]


class Lookups:
    """A board's tables. A token's slot is its progress, counted from the yard."""

    def __init__(self, board: Board) -> None:
        scale, everywhere = scale_of(board), range(YARD, board.home + 1)
        self.slots = slots = len(everywhere)
        self.colour = np.arange(board.arms, dtype=np.int32)[:, None]
        self.ahead = np.arange(1, board.arms, dtype=np.int32)
        self.clockwise = (self.colour + np.arange(board.arms)) % board.arms
        self.exposed = exposure(board)
        self.scaled = np.array([scale.progress[at] for at in everywhere], np.int32)
        self.threats = np.array(
            [
                [[0] * slots if (there := same[at]) is None else scale.threats[there] for at in everywhere]
                for same in board.same_square[1:]
            ],
            np.int32,
        )
        """By how far clockwise the rival sits, the slot of the hunted token and the slot of the hunter."""


lookups_of = remember(2)(Lookups)


def tower_inputs(scenes: Scenes) -> tuple[Floats, Flags]:
    """A row for each colour still playing, scene by scene, and which colours those are, by scene and colour.

    A row holds the features of that colour and then of the others, clockwise.
    """
    cross = lookups_of(CROSS)
    playing = scenes.playing()
    dense, stack = dense_features(scenes)
    count = playing.shape[-1]
    found = np.zeros((count, COLOURS, FEATURES), np.float32)
    found[:, :, SLOTS:] = (dense * playing).T
    found[np.arange(count), cross.colour[:, None], scenes.places - YARD] = stack * (UNIT * playing[:, None])
    scene, colour = np.nonzero(playing.T)
    rows = found.reshape(-1, FEATURES).take(COLOURS * scene[:, None] + cross.clockwise[colour], 0)
    return rows.reshape(-1, COLOURS * FEATURES), playing.T


def dense_features(scenes: Scenes, groups: Ints | None = None) -> tuple[Ints, Ints]:
    """All but the slots, by feature, colour and scene; and how many tokens share each token's square.

    `groups`, by colour, group, neighbour and scene, merges five neighbours into three.
    """
    board = lookups_of(scenes.board)
    slots = scenes.places - YARD
    together = slots[:, :, None] == slots[:, None]
    stack = together.sum(axis=2, dtype=np.int32)
    exposed = board.exposed.take(scenes.safe_stars * board.slots + slots)
    stacked = exposed & (stack > 1)
    # Tokens on one square threaten no more than one does, so all but the first hunt from home.
    hunters = np.where((together & _EARLIER).any(axis=2), board.slots - 1, slots)
    hunted = slots[:, None] * board.slots + ((board.ahead - 1) * board.slots**2)[:, None, None]
    threat = _over_tokens(board.threats.take(hunted[:, :, :, None] + hunters[board.clockwise[:, 1:], None]))
    threat *= ~scenes.allied(board.ahead[:, None, None])

    dense = np.empty((FEATURES - SLOTS, len(slots), slots.shape[-1]), np.int32)
    scaled = scenes._replace(places=board.scaled.take(slots))
    _totals(scaled, board, stacked, dense[:12])
    _dangers(scaled, board, threat, exposed & ~(stacked & (scenes.blockades > 0)), groups, dense[12:])
    return dense, stack


def _totals(scenes: Scenes, board: Lookups, stacked: Flags, out: Ints) -> None:
    places = scenes.places
    worth = places + REENTRY
    entered = places != YARD
    rolls = scenes.roller == board.colour
    out[0] = UNIT
    out[1] = UNIT * rolls
    out[2] = UNIT // 2 * scenes.misses * rolls
    out[3] = UNIT * ~(entered & (places != CROSS.home)).any(axis=1)
    out[4] = UNIT // 2 * scenes.blockades
    out[5] = UNIT // 2 * (1 - scenes.safe_stars)
    out[6] = UNIT // 2 * scenes.teams * (scenes.board is CROSS)
    out[7] = 3 * _over_tokens(worth * entered)
    out[8] = _over_tokens(places * places) >> 4
    out[9] = 6 * (places.min(axis=1) - YARD)
    out[10] = UNIT // 4 * _over_tokens(stacked)
    out[11] = 2 * _over_tokens(worth * stacked)


def _dangers(
    scenes: Scenes, board: Lookups, threat: Ints, exposed: Flags, groups: Ints | None, out: Ints
) -> None:
    """Arrays here run over colour, rival, token and scene."""
    places = scenes.places[:, None]
    arms, count = len(places), places.shape[-1]
    in_the_open = threat * exposed[:, None]
    sheltered = threat - in_the_open
    worth = places + REENTRY
    near = in_the_open & 255
    stakes = near * worth
    followed = (threat >> 16) * worth
    ways, stake = _over_tokens(near), _over_tokens(stakes)

    by_rival = np.empty((arms, arms - 1, len(_SHIFTS), count), np.int32)
    by_rival[:, :, 0] = ways * 16
    by_rival[:, :, 1] = stake
    by_rival[:, :, 2] = _over_tokens((in_the_open >> 8 & 255) * worth)
    by_rival[:, :, 3] = _over_tokens((2 * (sheltered & 255) + (sheltered >> 8 & 255)) * worth)
    by_rival[:, :, 4] = _over_tokens(followed)
    by_rival[:, :, 5] = _over_tokens(followed * (COLUMN - places))
    merged = by_rival if groups is None else np.einsum("cgrs,crds->cgds", groups, by_rival)
    out[:-3] = (merged >> _SHIFTS).reshape(arms, -1, count).transpose(1, 0, 2)

    wait = ((scenes.roller - board.colour) % arms)[:, None]
    rolls_first = (wait > 0) & (wait <= board.ahead[:, None])
    out[-3] = (ways * rolls_first).sum(axis=1) * 16
    out[-2] = (stake * rolls_first).sum(axis=1) >> 1
    out[-1] = stakes.sum(axis=1, dtype=np.int32).max(axis=1) >> 1


def _over_tokens(values: Ints | Flags) -> Ints:
    total: Ints = np.add.reduce(values, axis=-2, dtype=np.int32)
    return total
