"""Many Ludo positions at once, each with a roll due, as arrays by colour (see features.py)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicehall_engine.ludo.board import CROSS, HOME, YARD
from dicehall_engine.ludo.expert.features import by_colour

if TYPE_CHECKING:
    from dicehall_engine.ludo.position import LudoPosition

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]

EXPOSED = np.array([[CROSS.exposure(stars)[at] for at in range(YARD, HOME + 1)] for stars in (False, True)])
"""`EXPOSED[safe_stars, progress - YARD]`"""


class Scenes(NamedTuple):
    """The last axis of every array counts the scenes, which keeps numpy's inner loops long."""

    places: Ints
    """By colour and token."""
    roller: Ints
    misses: Ints
    blockades: Ints
    safe_stars: Ints
    teams: Ints

    def take(self, chosen: Ints) -> Scenes:
        return Scenes(*(array.take(chosen, axis=-1) for array in self))

    def playing(self) -> Flags:
        """Whether each colour still has a token to bring home."""
        return np.asarray(self.places.min(axis=1) < HOME)


def scenes_of(positions: Sequence[LudoPosition]) -> Scenes:
    places = np.array([by_colour(position) for position in positions], np.int32)
    rest = [
        (
            each.rules.colours[each.mover],
            each.misses,
            each.rules.blockades,
            each.rules.safe_stars,
            each.rules.teams,
        )
        for each in positions
    ]
    return Scenes(np.ascontiguousarray(places.transpose(1, 2, 0)), *np.array(rest, np.int32).T)
