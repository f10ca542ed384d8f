"""Endgames in which no token can meet a rival again. These are counted, and the network is not asked.

Each seat then runs alone. It is taken to play for the fewest turns on average, which gives the chance that it
is home after each turn, and those give each side's chance to be first.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.lookahead import faces_of

if TYPE_CHECKING:
    from dicehall_engine.ludo.lookahead import Shares
    from dicehall_engine.ludo.position import LudoPosition
    from dicehall_engine.ludo.rules import Tokens

    Run = tuple[float, list[float]]
    """The turns that a seat needs on average, and by turns played the chance that it is still out."""
    Onward = tuple[float, int, Run]
    """A move's chance, 1 if it ends the turn, and the run from there."""

# Under one race in 5,000 lasts longer.
TURNS = 64
# The most ways that each seat's tokens can come to stand, added up, which is what the count takes time for.
MOST_WAYS = 200
_HOME: Run = (0.0, [0.0] * TURNS)


def prospects(position: LudoPosition, afters: list[LudoPosition]) -> list[Shares] | None:
    """After each move, each side's chance to be the next one home; None unless this is a short race."""
    rules = position.rules
    if rules.partner_rolls or sum([_ways(tokens, rules.home) for tokens in position.places]) > MOST_WAYS:
        return None
    runner = _Runner(position)
    return None if can_meet(position) else [_shares(after, runner) for after in afters]


def can_meet(position: LudoPosition) -> bool:
    """Whether two rivals still have a square ahead of them both on which one can capture or block."""
    rules, places = position.rules, position.places
    for seat, tokens in enumerate(places):
        for rival, same_square in rules.rivals[seat]:
            rear = min(places[rival])
            for at in range(max(0, min(tokens)), rules.board.column):
                there = same_square[at]
                if rules.exposed[at] and there is not None and there >= rear:
                    return True
    return False


def _ways(tokens: Tokens, home: int) -> int:
    ways = [1]
    for at in sorted(tokens, reverse=True):
        # By the distance of the hindmost token so far: the next one is no nearer to home.
        ways = [sum(ways[: distance + 1]) for distance in range(home - at + 1)]
    return sum(ways)


def _shares(position: LudoPosition, runner: _Runner) -> Shares:
    rules = position.rules
    seats = [(position.seat + ahead) % rules.players for ahead in range(rules.players)]
    seats = [seat for seat in seats if seat not in position.finished]
    out = {
        seat: runner.run(position.places[seat], position.sixes * (seat == position.seat))[1] for seat in seats
    }
    racing = sorted({seat % rules.sides for seat in seats})
    home = [float(seat in position.finished) for seat in range(rules.players)]
    side_home, shares = [0.0] * rules.sides, [0.0] * rules.sides
    for turn in range(1, TURNS):
        for seat in seats:
            side, together = seat % rules.sides, 1.0
            home[seat] = 1 - out[seat][turn]
            for member in rules.side(seat):
                together *= home[member]
            first, side_home[side] = together - side_home[side], together
            for other in racing:
                if other != side:
                    first *= 1 - side_home[other]
            shares[side] += first
    return shares


class _Runner:
    """One seat alone on the board, under one table's rules."""

    def __init__(self, position: LudoPosition) -> None:
        self._any, self._rules = position, position.rules
        self._runs: dict[tuple[Tokens, int], Run] = {}

    def run(self, tokens: Tokens, sixes: int) -> Run:
        rules = self._rules
        if min(tokens) == rules.home:
            return _HOME
        tokens, sixes = key = tuple(sorted(tokens)), sixes if rules.three_sixes else 0
        if key not in self._runs:
            alone = (tokens,) + ((rules.home,) * len(tokens),) * (rules.players - 1)
            onward: list[Onward] = []
            idle = self._follow(self._any.restored((alone, 0, (), sixes)), 1.0, onward)
            if sixes:
                self._runs[key] = _mixed(onward + [(idle, 1, self.run(tokens, 0))], 0.0)
            else:
                self._runs[key] = _mixed(onward, idle)
        return self._runs[key]

    def _follow(self, position: LudoPosition, chance: float, onward: list[Onward]) -> float:
        """Note each first move that this turn may bring, and give the chance that it ends with none."""
        faces = faces_of(position)
        last = faces[-1][0]
        if last.places == position.places and last.seat == 0 and not self._rules.three_sixes:
            # A 6 that moves nothing is as good as never rolled.
            faces.pop()
        idle, chance = 0.0, chance / len(faces)
        for face in faces:
            if face[0].places != position.places:
                runs = [
                    (
                        chance,
                        int(after.seat != 0 or bool(after.finished)),
                        self.run(after.places[0], after.sixes),
                    )
                    for after in face
                ]
                onward.append(min(runs, key=lambda each: each[1] + each[2][0]))
            else:
                idle += self._follow(face[0], chance, onward) if face[0].seat == 0 else chance
        return idle


def _mixed(onward: list[Onward], idle: float) -> Run:
    turns, sums = idle, [0.0] * TURNS
    for chance, ended, (more, out) in onward:
        turns += chance * (ended + more)
        sums = [total + chance * each for total, each in zip(sums, [1.0] * ended + out)]
    out = [1.0]
    for turn in range(1, TURNS):
        out.append(sums[turn] + idle * out[-1])
    return turns / (1 - idle), out
