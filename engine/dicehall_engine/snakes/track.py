"""The hundred squares, and where a roll takes one token."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.memo import remember, while_in_use

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from dicehall_engine.snakes.race import Arrival

    Jumps = Sequence[Sequence[int]]

SIZE = 10
START = 0
GOAL = SIZE * SIZE
FACES = (1, 2, 3, 4, 5, 6)
MOST_ROLLS_IN_A_TURN = 3
# So many are kept with no match on them, for a rematch or a review.
RECENT_TRACKS = 32


def walk(square: int, die: int, overshoot: str) -> list[int]:
    """The squares stepped on, before any jump. Empty when the token stays put."""
    excess = square + die - GOAL
    if excess <= 0:
        return list(range(square + 1, square + die + 1))
    if overshoot == "stay":
        return []
    to_goal = list(range(square + 1, GOAL + 1))
    if overshoot == "win":
        return to_goal
    return to_goal + list(range(GOAL - 1, GOAL - excess - 1, -1))


class Track:
    """A board with the rules that move a lone token. Tokens never affect each other."""

    def __init__(self, jumps: Jumps, overshoot: str, six_again: bool) -> None:
        self.jumps: Final = {jump[0]: jump[1] for jump in jumps}
        self.overshoot: Final = overshoot
        self.six_again: Final = six_again
        self.solved: dict[int, Arrival] | None = None
        """What `race.arrivals` found. Kept here, it lasts as long as the matches on this board."""

    def lands(self, square: int, die: int) -> int:
        """Where a token comes to rest."""
        path = walk(square, die, self.overshoot)
        return self.jumps.get(path[-1], path[-1]) if path else square

    def earns_roll(self, die: int, rolls_before: int) -> bool:
        return die == 6 and self.six_again and rolls_before + 1 < MOST_ROLLS_IN_A_TURN

    def turn_ends(self, square: int, rolls_before: int = 0) -> dict[int, float]:
        """The chance of each square that the rest of a turn can end on."""
        ends: dict[int, float] = {}
        for die in FACES:
            rest = self.lands(square, die)
            again = rest != GOAL and self.earns_roll(die, rolls_before)
            for end, chance in (self.turn_ends(rest, rolls_before + 1) if again else {rest: 1.0}).items():
                ends[end] = ends.get(end, 0.0) + chance / 6
        return ends

    def reachable(self) -> list[int]:
        """Every square short of the goal that a token can rest on, lowest first."""
        found = {START}
        waiting = [START]
        while waiting:
            square = waiting.pop()
            for die in FACES:
                rest = self.lands(square, die)
                if rest != GOAL and rest not in found:
                    found.add(rest)
                    waiting.append(rest)
        return sorted(found)


shared_track = remember(RECENT_TRACKS)(while_in_use(Track))
"""One object for equal rules, so that what is solved for a track is solved once."""
