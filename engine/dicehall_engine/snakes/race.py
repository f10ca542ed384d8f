"""Several tokens on one track: who arrives first, and when.

Tokens move independently, so a race follows from each token's own chance of arriving in each turn.
Those chances soon shrink by a steady factor a turn, and from there on the sums are geometric series.
"""

from __future__ import annotations

import math
from array import array
from typing import TYPE_CHECKING

from dicehall_engine.snakes.track import FACES, GOAL, START

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dicehall_engine.snakes.track import Track

STEADY = 1e-9
NEGLIGIBLE = 1e-13
# Bounds the work for a board built to be slow; beyond it the series is an estimate.
MOST_TURNS = 600
LEAST_HAZARD = 1e-300


class Arrival:
    """`waiting[t]` is a token's chance to be on its way after `t` turns.

    After the last of those, each turn brings it in with chance `hazard`.
    """

    def __init__(self, waiting: Sequence[float], hazard: float) -> None:
        self.waiting = waiting
        self.hazard = min(1.0, max(hazard, LEAST_HAZARD))

    def turns_for(self, share: float) -> int:
        """The fewest turns within which the token arrives with at least this chance."""
        for turns, left in enumerate(self.waiting):
            if left <= 1 - share:
                return turns
        shrink = -math.log(1 - self.hazard) if self.hazard > STEADY else self.hazard
        return len(self.waiting) - 1 + math.ceil(math.log(self.waiting[-1] / (1 - share)) / shrink)


def arrivals(track: Track) -> dict[int, Arrival]:
    """The Arrival from each square, for a token about to start a turn."""
    if track.solved is None:
        track.solved = _solve(track)
    return track.solved


def _solve(track: Track) -> dict[int, Arrival]:
    squares = track.reachable()
    steps = [(square, sorted(track.turn_ends(square).items())) for square in squares]
    waiting = {square: array("d", [1.0]) for square in squares}
    hazards = dict.fromkeys(squares, 0.0)
    arriving = [0.0] * GOAL + [1.0]
    for _ in range(MOST_TURNS):
        before, arriving = arriving, [0.0] * (GOAL + 1)
        steady = True
        for square, ends in steps:
            chance = 0.0
            for end, share in ends:
                chance += share * before[end]
            arriving[square] = chance
            left = waiting[square][-1]
            waiting[square].append(max(0.0, left - chance))
            if left > NEGLIGIBLE:
                hazard = chance / left
                steady = steady and abs(hazard - hazards[square]) * left < STEADY * hazard * hazard
                hazards[square] = hazard
        if steady:
            break
    return {square: Arrival(waiting[square], hazards[square]) for square in squares}


def _in_mid_turn(track: Track, square: int, rolls: int) -> Arrival:
    table = arrivals(track)
    waiting = [1.0] + [0.0] * (len(table[square].waiting) - 1)
    arriving = 0.0
    for end, share in sorted(track.turn_ends(square, rolls).items()):
        if end != GOAL:
            later = table[end].waiting
            for turn in range(1, len(waiting)):
                waiting[turn] += share * later[turn - 1]
            arriving += share * later[-2] * table[end].hazard
    return Arrival(waiting, arriving / waiting[-1] if waiting[-1] else 1.0)


def win_chances(track: Track, places: tuple[int, ...], seat: int, rolls: int) -> list[float]:
    """Each seat's chance to arrive first, when `seat` is next and has made `rolls` rolls of its turn."""
    players = len(places)
    table = arrivals(track)
    tokens = [table[places[(seat + step) % players]] for step in range(players)]
    if rolls:
        tokens[0] = _in_mid_turn(track, places[seat], rolls)
    wins = [0.0] * players
    undecided = 1.0
    order = list(enumerate([token.waiting for token in tokens]))
    for turn in range(1, len(tokens[0].waiting)):
        for step, waiting in order:
            if undecided > NEGLIGIBLE:
                still = undecided * waiting[turn] / waiting[turn - 1]
                wins[step] += undecided - still
                undecided = still
    shares = _round_shares([token.hazard for token in tokens])
    decided = sum(shares)
    wins = [won + undecided * share / decided for won, share in zip(wins, shares)]
    return [wins[(each - seat) % players] for each in range(players)]


def _round_shares(hazards: list[float]) -> list[float]:
    """Each token's chance to be the first to arrive within one round of turns."""
    shares = []
    undecided = 1.0
    for hazard in hazards:
        shares.append(undecided * hazard)
        undecided *= 1 - hazard
    return shares


def expected_rolls(track: Track, players: int, play_on: bool) -> float:
    """The mean number of rolls in a match. Exact, but for the sixes near the goal that earn no roll."""
    token = arrivals(track)[START]
    turns = 0.0
    for step in range(players):
        # A turn is played if its own token is on its way, and with it every other, or with play_on any other.
        if play_on:
            turns += _turns_while(token, 0, 1) - _turns_alone(token, step, players - step - 1)
        else:
            turns += _turns_while(token, step, players - step)
    return turns * _rolls_in_a_turn(track, 0)


def _turns_while(token: Arrival, moved: int, unmoved: int) -> float:
    """The mean number of rounds that find so many tokens on their way, after their turn and before it."""
    waiting = token.waiting
    rounds = 0.0
    for turn in range(len(waiting) - 1):
        rounds += waiting[turn + 1] ** moved * waiting[turn] ** unmoved
    tail = waiting[-1] ** (moved + unmoved) * (1 - token.hazard) ** moved
    return rounds + tail / sum(_round_shares([token.hazard] * (moved + unmoved)))


def _turns_alone(token: Arrival, before: int, after: int) -> float:
    """The mean number of turns that a seat would need after all the others arrived (inclusion-exclusion)."""
    rounds = 0.0
    for subset in range(1 << (before + after)):
        moved = bin(subset >> after).count("1")
        members = bin(subset).count("1")
        rounds += (-1 if members % 2 else 1) * _turns_while(token, moved, 1 + members - moved)
    return rounds


def _rolls_in_a_turn(track: Track, rolls: int) -> float:
    return 1 + sum([_rolls_in_a_turn(track, rolls + 1) / 6 for die in FACES if track.earns_roll(die, rolls)])
