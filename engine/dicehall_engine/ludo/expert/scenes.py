"""Many Ludo positions at once, each with a roll due, as arrays by colour (see features.py)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicehall_engine.ludo.board import CROSS, SIX_ARMS, TOKENS, YARD, Board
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
SCRATCH_BYTES = 8 << 20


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

    def in_parts(self, size: int) -> list[Scenes]:
        """For work that should stay in the processor's cache."""
        starts = range(0, len(self.roller), size)
        if len(starts) > 1:
            # Once glibc has freed a block this large, it keeps as much between parts. Otherwise it hands each
            # part's arrays back to the system, and fetching them again takes a third of the time.
            np.empty(SCRATCH_BYTES, np.uint8)
        return [Scenes(*(array[..., first : first + size] for array in self)) for first in starts]

    def playing(self) -> Flags:
        """Whether each colour still has a token to bring home."""
        return np.asarray(self.places.min(axis=1) < self.board.home)


def joined(parts: Sequence[Scenes]) -> Scenes:
    return Scenes(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts)))


def scenes_of(positions: Sequence[LudoPosition]) -> Scenes:
    # numpy reads one flat run of numbers several times faster than nested tuples.
    flat = chain.from_iterable
    places = np.fromiter(flat(flat(map(by_colour, positions))), np.int32).reshape(len(positions), -1, TOKENS)
    rest = np.fromiter(flat(map(_rest, positions)), np.int32).reshape(len(positions), -1)
    return Scenes(np.ascontiguousarray(places.transpose(1, 2, 0)), *rest.T)


def _rest(position: LudoPosition) -> tuple[int, ...]:
    rules = position.rules
    roller = rules.colours[position.mover]
    return roller, position.misses, rules.blockades, rules.safe_stars, rules.team_size - 1
