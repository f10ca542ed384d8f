"""Ludo's computer players against each other, under the engine's own rules. Not loaded in the browser."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dicehall_engine.ludo import bots
from dicehall_engine.ludo.expert.player import Expert
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.options import Options

# `random` is the usual name for what `easy` does.
PLAYERS = ("random", "greedy") + bots.LEVELS
SIDE_BY_SIDE = 200
Z_95 = 1.959964


@dataclass(slots=True)
class _Match:
    position: LudoPosition
    entrants: list[int]
    """For each seat, its place in the line-up."""
    random: random.Random


def play(
    line_up: Sequence[str], options: Options, matches: int, seed: int, experts: Mapping[str, Expert]
) -> Iterator[list[int]]:
    """For each match, the rank of each entrant. A name in `experts` is played by that network.

    The line-up turns one seat further for each match, and once it has gone round the next seat starts.
    """
    players = len(line_up)
    for first in range(0, matches, SIDE_BY_SIDE):
        batch = [
            _Match(
                Ludo().start(players, options, number // players % players),
                [(seat + number) % players for seat in range(players)],
                random.Random(f"arena {seed} {number}"),
            )
            for number in range(first, min(matches, first + SIDE_BY_SIDE))
        ]
        _finish(batch, line_up, experts)
        for match in batch:
            ranks = match.position.ranks or ()
            yield [ranks[match.entrants.index(entrant)] for entrant in range(players)]


def _finish(batch: list[_Match], line_up: Sequence[str], experts: Mapping[str, Expert]) -> None:
    while batch:
        waiting = [(match, _play_until_expert(match, line_up, experts)) for match in batch]
        for name, expert in experts.items():
            asking = [match for match, player in waiting if player == name]
            if asking:
                for match, token in zip(asking, expert.choose_each([each.position for each in asking])):
                    match.position = match.position.move(token)[0]
        batch = [match for match, player in waiting if player]


def _play_until_expert(match: _Match, line_up: Sequence[str], experts: Mapping[str, Expert]) -> str | None:
    position, luck = match.position, match.random.random
    while position.ranks is None:
        if not position.movable:
            position = position.roll(1 + int(luck() * 6))[0]
            continue
        name = line_up[match.entrants[position.seat]]
        if name in experts:
            match.position = position
            return name
        position = position.move(position.choose("easy" if name == "random" else name, luck))[0]
    match.position = position
    return None


def interval(wins: int, matches: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a win rate."""
    pull = Z_95**2
    middle = (wins + pull / 2) / (matches + pull)
    reach = Z_95 * math.sqrt(wins * (matches - wins) / matches + pull / 4) / (matches + pull)
    return max(0.0, middle - reach), min(1.0, middle + reach)
