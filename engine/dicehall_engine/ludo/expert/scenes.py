"""Many Ludo positions at once, each with a roll due, as arrays by colour (see features.py)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicehall_engine.ludo.board import CROSS, SIX_ARMS, YARD, Board
from dicehall_engine.ludo.expert.features import by_colour

if TYPE_CHECKING:
    from dicehall_engine.ludo.position import LudoPosition

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]


def exposure(board: Board) -> Flags:
    """By `safe_stars` and `progress - YARD`."""
    return np.array([np.take(board.exposure(stars), range(YARD, board.home + 1)) for stars in (False, True)])


EXPOSED = exposure(CROSS)


class Scenes(NamedTuple):
    """The last axis of every array counts the scenes, which keeps numpy's inner loops long."""

    places: Ints
    """By colour and token."""
    roller: Ints
    misses: Ints
    blockades: Ints
    safe_stars: Ints
    teams: Ints
    """How many partners each colour has."""

    @property
    def board(self) -> Board:
        return CROSS if len(self.places) == CROSS.arms else SIX_ARMS

    def allied(self, ahead: Ints) -> Flags:
        """Whether colours that sit this far apart win together."""
        return np.asarray(ahead % (len(self.places) // (self.teams + 1)) == 0)

    def take(self, chosen: Ints) -> Scenes:
        return Scenes(*(array.take(chosen, axis=-1) for array in self))

    def playing(self) -> Flags:
        """Whether each colour still has a token to bring home."""
        return np.asarray(self.places.min(axis=1) < self.board.home)


def scenes_of(positions: Sequence[LudoPosition]) -> Scenes:
    places = np.array([by_colour(position) for position in positions], np.int32)
    rest = [
        (
            each.rules.colours[each.mover],
            each.misses,
            each.rules.blockades,
            each.rules.safe_stars,
            each.rules.team_size - 1,
        )
        for each in positions
    ]
    return Scenes(np.ascontiguousarray(places.transpose(1, 2, 0)), *np.array(rest, np.int32).T)
