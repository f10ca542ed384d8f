"""Ludo's computer players against each other, under the engine's own rules. Not loaded in the browser."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from dicehall_engine.ludo import bots
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.lookahead import FACES, best_of_each, faces_of
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.options import Options

# `random` is the usual name for what `easy` does.
PLAYERS = ("random", "greedy") + bots.LEVELS
SIDE_BY_SIDE = 100
Z_95 = 1.959964

Chooser = Callable[[Sequence[LudoPosition]], Sequence[int]]
"""The token to move in each of several positions."""


@dataclass(slots=True)
class Match:
    position: LudoPosition
    players: Sequence[str]
    """By seat."""
    random: random.Random
    luck: list[float] | None
    """By side, what the rolls so far added to its chance, beyond what a roll adds on average."""


@dataclass(frozen=True, slots=True)
class Result:
    """One match, by entrant."""

    ranks: list[int]
    without_luck: list[float]
    """1 for a win and 0 for a loss, less the luck. Empty if that was not asked for."""


def play(
    line_up: Sequence[str],
    options: Options,
    matches: int,
    seed: int,
    choosers: Mapping[str, Chooser] | None = None,
    count_luck: bool = False,
) -> Iterator[Result]:
    """Each match's result. A name is one of PLAYERS, or of `choosers`.

    The line-up turns one seat further for each match, and once it has gone round the next seat starts.
    """
    players = len(line_up)
    for first in range(0, matches, SIDE_BY_SIDE):
        numbers = range(first, min(matches, first + SIDE_BY_SIDE))
        batch = [
            begin(
                Ludo().start(players, options, number // players % players),
                [line_up[(seat + number) % players] for seat in range(players)],
                f"arena {seed} {number}",
                count_luck,
            )
            for number in numbers
        ]
        finish(batch, choosers)
        for number, match in zip(numbers, batch):
            yield result_of(match, [(entrant - number) % players for entrant in range(players)])


def begin(position: LudoPosition, players: Sequence[str], seed: str, count_luck: bool) -> Match:
    return Match(position, players, random.Random(seed), [0.0] * position.rules.sides if count_luck else None)


def result_of(match: Match, seats: Sequence[int]) -> Result:
    ranks, luck = match.position.ranks or (), match.luck
    without_luck = [(ranks[seat] == 1) - luck[seat % len(luck)] for seat in seats] if luck else []
    return Result([ranks[seat] for seat in seats], without_luck)


def finish(batch: list[Match], choosers: Mapping[str, Chooser] | None = None) -> None:
    """Play the matches to their ends side by side, since the network judges many positions at little cost."""
    batched = {**bots.batched(), **(choosers or {})}
    while batch:
        rolls = [(match, roll) for match in batch for roll in _play_until_asking(match, batched)]
        _count_luck(rolls)
        batch = [match for match in batch if match.position.ranks is None]
        for name, choose in batched.items():
            asking = [each for each in batch if each.position.movable and _to_play(each) == name]
            if asking:
                for match, token in zip(asking, choose([each.position for each in asking]), strict=True):
                    match.position = match.position.move(token)[0]


def _to_play(match: Match) -> str:
    return match.players[match.position.seat]


def _play_until_asking(match: Match, batched: Mapping[str, Chooser]) -> list[tuple[LudoPosition, int]]:
    """Gives the rolls whose luck is to be counted, which are a few at most."""
    rolls: list[tuple[LudoPosition, int]] = []
    draw = match.random.random
    while (position := match.position).ranks is None and len(rolls) < len(FACES):
        if not position.movable:
            die = 1 + int(draw() * len(FACES))
            if match.luck and not position.rules.sides_home(position.finished):
                rolls.append((position, die))
            match.position = position.roll(die)[0]
        elif (name := _to_play(match)) in batched:
            break
        else:
            match.position = position.move(position.choose("easy" if name == "random" else name, draw))[0]
    return rolls


def _count_luck(rolls: list[tuple[Match, tuple[LudoPosition, int]]]) -> None:
    """A roll's luck averages 0 however poor the estimate is, so taking it out favours nobody."""
    outlooks = best_of_each(bots.expert(), [(before, faces_of(before)) for _, (before, _) in rolls])
    for (match, (_, die)), faces in zip(rolls, outlooks):
        by_side = zip(*[shares for _, shares in faces])
        match.luck = [
            had + each[die - 1] - sum(each) / len(each) for had, each in zip(match.luck or (), by_side)
        ]


def interval(wins: int, matches: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a win rate."""
    pull = Z_95**2
    middle = (wins + pull / 2) / (matches + pull)
    reach = Z_95 * math.sqrt(wins * (matches - wins) / matches + pull / 4) / (matches + pull)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def estimate(values: Sequence[float]) -> tuple[float, float]:
    """The mean of two or more values, and how far its 95% confidence interval reaches each way."""
    # Student's t, to the second order: a few matches tell little about the spread.
    freedom = len(values) - 1
    student = Z_95 + 2.372 / freedom + 2.823 / freedom**2
    return statistics.fmean(values), student * statistics.stdev(values) / math.sqrt(len(values))
