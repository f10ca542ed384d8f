"""Which move is best, looking as many rolls ahead as a fixed amount of work allows.

The work is counted, not timed, so every machine takes the same move.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import SIX_ARMS
from dicehall_engine.ludo.lookahead import FACES, after_moves, best_of_each, faces_of, key_of
from dicehall_engine.ludo.master import race

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from dicehall_engine.ludo.expert.player import Expert
    from dicehall_engine.ludo.lookahead import Faces, Shares
    from dicehall_engine.ludo.position import LudoPosition

    Roll = tuple["Line", float, LudoPosition, Faces]

# How many runs of the network's tower, one for each colour of a position, a choice may take.
WORK = 640
# On six arms a run counts this many times, since it takes as much longer.
SIX_ARMS_COST = 2
# By the rolls looked ahead: a move that is this far behind the best, for two even sides, is given up.
BEHIND = (0.03, 0.012, 0.008, 0.006, 0.004, 0.003)
# The rolls looked ahead in one step, where each is slow.
STEP = 1


class Line:
    """A move, and the positions that it may have led to after some rolls, with the chance of each."""

    def __init__(self, token: int, after: LudoPosition, shares: Shares) -> None:
        self.token = token
        self.shares = shares
        self.frontier: list[tuple[LudoPosition, float]] = [(after, 1.0)]
        self._decided = [0.0] * len(shares)
        self._numbers: dict[tuple[Any, ...], int] = {}

    def deepen(self) -> None:
        """Start again from what is already decided; `reach` then adds every outcome of the next roll."""
        self.shares, self.frontier, self._numbers = list(self._decided), [], {}

    def reach(self, position: LudoPosition | None, shares: Shares, chance: float) -> None:
        for side, share in enumerate(shares):
            self.shares[side] += chance * share
            if position is None:
                self._decided[side] += chance * share
        if position is not None:
            number = self._numbers.setdefault(key_of(position), len(self.frontier))
            if number == len(self.frontier):
                self.frontier.append((position, 0.0))
            self.frontier[number] = position, self.frontier[number][1] + chance


class Search:
    """One choice. `lines` are the moves still in question, best first whenever a whole roll has been seen."""

    def __init__(self, expert: Expert, position: LudoPosition, work: int = WORK) -> None:
        self._expert = expert
        self._side = position.seat % position.rules.sides
        self._towers = position.rules.players - len(position.finished)
        if position.rules.board is SIX_ARMS:
            work //= SIX_ARMS_COST
        self.rolls_ahead = 0
        self.waiting: list[Roll] = []
        """The rolls that have yet to be looked at before the lines can be compared."""
        afters = after_moves(position)
        counted = race.prospects(position, afters)
        found = zip(position.distinct_moves(), afters, counted or expert.prospects(afters))
        self.lines = [Line(token, after, shares) for token, after, shares in found]
        self._work = 0 if counted else work - self._towers * len(afters)
        self._plan()

    @property
    def done(self) -> bool:
        return not self.waiting

    @property
    def token(self) -> int:
        return self.lines[0].token

    def advance(self) -> None:
        _look(self._expert, [self], STEP)

    def _merit(self, line: Line) -> int:
        # Whole numbers, so that the last digit of `exp` cannot part two moves that come to the same.
        return int(line.shares[self._side] * 1e9 + 0.5)

    def _plan(self) -> None:
        """Keep the lines that are close, and as many of those as the work that is left can take further."""
        self.lines.sort(key=lambda line: (-self._merit(line), line.token))
        if self.rolls_ahead == len(BEHIND) or self._work <= 0:
            return
        best = self.lines[0].shares[self._side]
        least = best - BEHIND[self.rolls_ahead] * 4 * best * (1 - best)
        close = [line for line in self.lines if line.shares[self._side] >= least]
        rolls: list[Roll] = []
        kept: list[Line] = []
        for line in close if len(close) > 1 else ():
            more = [(line, chance, position, faces_of(position)) for position, chance in line.frontier]
            work = self._towers * sum([_count(faces) for _, _, _, faces in more])
            if work > self._work:
                break
            self._work -= work
            rolls += more
            kept.append(line)
        if len(kept) > 1:
            self.lines, self.waiting = kept, rolls
            self.rolls_ahead += 1
            for line in kept:
                line.deepen()

    def hear(self, outlooks: list[list[tuple[LudoPosition | None, Shares]]]) -> None:
        """Take in the outcomes of the first rolls that are waiting."""
        for (line, chance, _, _), faces in zip(self.waiting, outlooks):
            for position, shares in faces:
                line.reach(position, shares, chance / len(FACES))
        self.waiting = self.waiting[len(outlooks) :]
        if not self.waiting:
            self._plan()


def _count(faces: Faces) -> int:
    return len({key_of(after) for face in faces for after in face})


def _look(expert: Expert, searches: Sequence[Search], most: int | None) -> None:
    asked = [search.waiting[:most] for search in searches]
    found = iter(best_of_each(expert, [(roll[2], roll[3]) for rolls in asked for roll in rolls]))
    for search, rolls in zip(searches, asked):
        search.hear([next(found) for _ in rolls])


def choose_each(expert: Expert, positions: Sequence[LudoPosition], work: int = WORK) -> list[int]:
    """Master's move in each position."""
    searches = [Search(expert, position, work) for position in positions]
    unfinished = [search for search in searches if not search.done]
    while unfinished:
        _look(expert, unfinished, None)
        unfinished = [search for search in unfinished if not search.done]
    return [search.token for search in searches]
