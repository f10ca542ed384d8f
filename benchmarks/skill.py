"""How well Skill tells the bots' levels apart, and what it costs (docs/skill.md).

python -m benchmarks.skill fit       # HARD_WASTES, from other dice than `careers` uses
python -m benchmarks.skill careers   # 200 careers of five matches, at tables of two and of four
python -m benchmarks.skill cost      # CPU for one match, from its packed log
"""

import itertools
import os
import random
import statistics
from collections.abc import Sequence
from time import process_time
from typing import Any

import click

from dicehall_engine.facts import Move, Roll
from dicehall_engine.ludo.bots import expert
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.skill.career import LANDMARKS, extended, new_career, summary
from dicehall_engine.ludo.skill.scoring import Scorecard, scorecards
from dicehall_server.matches.packing import pack_log, unpack_log
from dicehall_server.ratings.contests import Entrant, Strength, outcomes
from dicehall_server.skill.agreement import with_match
from dicehall_server.skill.analysis import score_log
from tests.database.logs import Log

LEVELS = [level for level, _ in LANDMARKS]
MATCHES = 5

Played = list[tuple[str, int, Scorecard]]
"""By seat: the level, its rank and its scorecard."""


def play(tables: Sequence[Sequence[str]], luck: random.Random) -> list[Played]:
    """Side by side, since Expert judges many positions at little more cost than one."""
    openings = [Ludo().start(len(levels), {}, 0) for levels in tables]
    positions = list(openings)
    decisions: list[list[Roll | Move]] = [[] for _ in tables]

    def move(at: int, token: int) -> None:
        decisions[at].append(Move(token))
        positions[at] = positions[at].move(token)[0]

    def waits_for_expert(at: int) -> bool:
        while not (position := positions[at]).ranks:
            if not position.movable:
                decisions[at].append(roll := Roll(luck.randint(1, 6)))
                positions[at] = position.roll(roll.die)[0]
            elif (level := tables[at][position.seat]) == "expert":
                return True
            else:
                move(at, position.choose(level, luck.random))
        return False

    waiting = list(range(len(tables)))
    while waiting := [at for at in waiting if waits_for_expert(at)]:
        for at, token in zip(waiting, expert().choose_each([positions[at] for at in waiting]), strict=True):
            move(at, token)
    return [
        list(zip(levels, end.ranks or (), scorecards(opening, made), strict=True))
        for levels, end, opening, made in zip(tables, positions, openings, decisions, strict=True)
    ]


def draw_tables(players: int, luck: random.Random) -> list[list[str]]:
    """Five rounds, in each of which every level plays once, against random rivals."""
    rounds = [luck.sample(LEVELS, len(LEVELS)) for _ in range(MATCHES)]
    return [order[at : at + players] for order in rounds for at in range(0, len(order), players)]


class Careers:
    """The four levels, after playing each other."""

    def __init__(self, matches: list[Played]) -> None:
        careers = {level: new_career() for level in LEVELS}
        strengths = dict.fromkeys(LEVELS, Strength())
        self.wins = dict.fromkeys(LEVELS, 0)
        self.watched: dict[str, dict[str, Any]] = {level: {"agreement": []} for level in LEVELS}
        for match in matches:
            entrants = [Entrant(level, rank, left=False) for level, rank, _ in match]
            rated = outcomes(entrants, [strengths[each.player] for each in entrants])
            for level, _, card in match:
                careers[level], strengths[level] = extended(careers[level], card), rated[level].strength
                if card.choices:
                    self.watched[level] = with_match(self.watched[level]["agreement"], card)
                self.wins[level] += rated[level].won
        self.summaries = {level: summary(career) for level, career in careers.items()}
        self.skill = {level: each["skill"] for level, each in self.summaries.items()}
        self.rating = {level: each.rating for level, each in strengths.items()}


def in_order(figures: dict[str, float]) -> bool:
    return all(figures[lower] < figures[higher] for lower, higher in itertools.pairwise(LEVELS))


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--matches", default=120, help="For each size of table.")
def fit(matches: int) -> None:
    luck = random.Random("fit")
    for players in range(2, 7):
        tables = [["hard", *luck.choices(LEVELS[1:], k=players - 1)] for _ in range(matches)]
        cards = [card for match in play(tables, luck) for level, _, card in match if level == "hard"]
        print(f"{players}: {sum(card.lost for card in cards) / sum(card.at_stake for card in cards):.3f}")


@main.command()
@click.option("--careers", "count", default=200)
@click.option("--seed", default=1)
def careers(count: int, seed: int) -> None:
    luck = random.Random(f"careers {seed}")
    for players in (2, 4):
        found: list[Careers] = []
        for first in range(0, count, 20):
            drawn = [draw_tables(players, luck) for _ in range(min(20, count - first))]
            played = iter(play([table for tables in drawn for table in tables], luck))
            found += [Careers([next(played) for _ in tables]) for tables in drawn]
        print(f"Tables of {players}, {count} careers of {MATCHES} matches")
        for measure in ("skill", "rating", "wins"):
            right = sum(in_order(getattr(each, measure)) for each in found)
            print(f"  in order by {measure}: {right / count:.1%}")
        for level, mark in LANDMARKS:
            skills = [each.skill[level] for each in found]
            margins = [each.summaries[level]["margin"] for each in found]
            covered = sum(abs(skill - mark) <= margin for skill, margin in zip(skills, margins, strict=True))
            agreed, choices = map(
                sum, zip(*(pair for each in found for pair in each.watched[level]["agreement"]), strict=True)
            )
            print(
                f"  {level}: {statistics.fmean(skills):.1f}, deviation {statistics.stdev(skills):.1f},"
                f" margin {statistics.fmean(margins):.1f}, {mark} within it {covered / count:.1%},"
                f" agrees {agreed / choices:.0%},"
                f" shown to staff {sum(bool(each.watched[level]['suspicion']) for each in found)}",
                flush=True,
            )


@main.command()
@click.option("--matches", default=30, help="For each size of table.")
def cost(matches: int) -> None:
    """Every seat is a person who plays as Medium does."""
    # As in a server.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    luck = random.Random("cost")
    for players in (2, 4, 6):
        times = []
        for seed in range(matches + 1):
            log = Log(list("abcdef"[:players]), seed=seed)
            packed = pack_log(
                log.play(choose=lambda position: position.choose("medium", luck.random)).records
            )
            began = process_time()
            score_log(unpack_log(packed))
            times.append((process_time() - began) * 1000)
        # The first loads the network.
        print(
            f"{players} players: mean {statistics.fmean(times[1:]):.1f} ms, longest {max(times[1:]):.1f} ms"
        )


if __name__ == "__main__":
    main()
