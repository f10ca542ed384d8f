"""One roll of many Ludo matches at once. A test holds it to the engine's rules, roll by roll.

It stops at the first side home, and leaves out the rule on three sixes, which hardly bears on a choice.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dicehall_engine.ludo.board import COLUMN, HOME, RING, SIDE, START, TOKENS, YARD
from dicehall_engine.ludo.expert.features import COLOURS, SLOTS
from dicehall_engine.ludo.expert.scenes import EXPOSED, Flags, Floats, Ints, Scenes
from dicehall_engine.ludo.lookahead import FACES
from dicehall_engine.ludo.position import TRIES

_COLOUR = np.arange(COLOURS, dtype=np.int32)[:, None]
_EARLIER = np.tri(TOKENS, k=-1, dtype=bool)[:, :, None]
_OUT_OF_REACH = -9


class Outcomes(NamedTuple):
    """Every distinct move of every match, and for a match without a move what follows from that."""

    match: Ints
    token: Ints
    after: Scenes
    won: Flags
    """Whether the side that rolled is now home."""


class Judged(NamedTuple):
    outcomes: Outcomes
    chances: Floats
    """By outcome and colour."""
    mover: Ints

    @property
    def best(self) -> Ints:
        """For each match, the outcome that its roller likes most."""
        return self.highest(self.chances[np.arange(len(self.mover)), self.mover])

    def highest(self, merits: Floats) -> Ints:
        """For each match, the first of its outcomes with the highest merit."""
        match, token = self.outcomes.match, self.outcomes.token
        shape = match[-1] + 1, TOKENS
        merit, index = np.full(shape, -1.0), np.zeros(shape, np.intp)
        merit[match, token], index[match, token] = merits, np.arange(len(match))
        return np.asarray(index[np.arange(len(index)), merit.argmax(axis=1)])


def judged(scenes: Scenes, dice: Ints, judge: Callable[[Scenes], Floats]) -> Judged:
    """`judge` gives the chances by scene and colour."""
    found = outcomes(scenes, dice)
    mover, chances = scenes.roller[found.match], judge(found.after)
    chances[found.won] = sides(mover[found.won], found.after.teams[found.won]).T
    return Judged(found, chances, mover)


def judged_every_face(scenes: Scenes, judge: Callable[[Scenes], Floats]) -> tuple[Judged, Floats]:
    """Its matches are all the scenes with a 1, then all with a 2, and so on.

    With it come each scene's chances on average over the faces, each played as well as can be.
    """
    count = len(scenes.roller)
    face, scene = np.divmod(np.arange(len(FACES) * count, dtype=np.int32), count)
    moves = judged(scenes.take(scene), face + 1, judge)
    return moves, moves.chances[moves.best].reshape(len(FACES), count, -1).mean(axis=0)


def sides(colour: Ints, teams: Ints) -> Flags:
    """By colour and scene: whether it wins together with `colour`."""
    return np.asarray((_COLOUR - colour) % (COLOURS >> teams) == 0)


def outcomes(scenes: Scenes, dice: Ints) -> Outcomes:
    own = scenes.places[scenes.roller, :, np.arange(len(dice))].T
    to = np.where(own == YARD, START, own + dice)
    prey = _prey(scenes)
    legal = ((own != YARD) | (dice == 6)) & (to <= HOME) & ~_blocked(scenes, prey, own, to)
    legal &= ~((own[:, None] == own) & _EARLIER).any(axis=1)
    stuck = ~legal.any(axis=0)
    missed = ((own == YARD) | (own == HOME)).all(axis=0) & stuck
    legal[0] |= stuck

    match, token = np.nonzero(legal.T)
    each = np.arange(len(match))
    after = scenes.take(match)
    moved = ~stuck[match]
    lands = np.where(moved, to[token, match], own[token, match])
    captured = (prey.take(match, axis=-1) == lands) & moved
    after.places[captured] = YARD
    after.places[after.roller, token, each] = lands

    playing = after.playing()
    won = ~(playing & sides(after.roller, after.teams)).any(axis=0)
    misses = (after.misses + 1) * missed[match] % TRIES
    earned = (dice[match] == 6) | captured.any(axis=(0, 1)) | (moved & (lands == HOME))
    rolls_again = (earned | (misses > 0)) & playing[after.roller, each]
    following = np.where(playing, (_COLOUR - after.roller - 1) % COLOURS, COLOURS).argmin(axis=0)
    roller = np.where(rolls_again, after.roller, following).astype(np.int32)
    return Outcomes(match, token, after._replace(roller=roller, misses=misses), np.asarray(won))


def _prey(scenes: Scenes) -> Ints:
    """For every rival token that can be captured, the roller's progress on its square."""
    places = scenes.places
    there = (places + SIDE * (_COLOUR - scenes.roller)[:, None]) % RING
    exposed = EXPOSED.take(scenes.safe_stars * SLOTS + places - YARD)
    rival = ~sides(scenes.roller, scenes.teams)[:, None]
    return np.where(exposed & rival & (there < COLUMN), there, _OUT_OF_REACH)


def _blocked(scenes: Scenes, prey: Ints, own: Ints, to: Ints) -> Flags:
    paired = ((prey[:, :, None] == prey[:, None]) & _EARLIER).any(axis=2) & (scenes.blockades > 0)
    walls = np.where(paired, prey, _OUT_OF_REACH).reshape(COLOURS * TOKENS, 1, -1)
    return np.asarray(((own < walls) & (walls <= to)).any(axis=0))
