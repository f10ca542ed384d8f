"""The figures of docs/bots.md: python benchmarks/expert.py [REPORT], of which --help has the list"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from dicehall_engine import GAMES
from dicehall_engine.ludo import arena
from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.expert.network import PlainNetwork
from dicehall_engine.ludo.expert.player import Expert
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.options import Options

SEED = 1
# No network was trained, and no setting chosen, on these dice.
FRESH_SEED = 2026
PAIRS = [
    ("medium", "easy"),
    *[("hard", rival) for rival in ("random", "greedy", "medium")],
    *[("expert", rival) for rival in ("random", "greedy", "hard")],
]
HOUSE_RULES: list[Options] = [
    {"tokens": 2, "start_out": True},
    {"tokens": 3},
    {"blockades": True},
    {"three_sixes": True},
    {"safe_stars": False},
    {"teams": True},
    {"play_on": True},
]
# Last, the share of the games that each gets: pairs are the closest contest.
SIX_ARMS: list[tuple[list[str], Options, float]] = [
    (["expert", "hard", "hard"] * 2, {"teams": True}, 1),
    (["expert", "hard"] * 3, {"teams": True, "team_size": 3}, 0.3),
    (["expert", "hard"] * 3, {}, 0.2),
    (["expert", "hard", "expert", "hard", "hard"], {}, 0.2),
]
DUEL = ["master", "expert"]
MASTER_HOUSE_RULES: list[tuple[list[str], Options, float]] = [
    (DUEL, {"tokens": 2, "start_out": True}, 4),
    (DUEL, {"tokens": 3, "blockades": True, "three_sixes": True, "safe_stars": False}, 1.5),
    (DUEL * 2, {"tokens": 3, "teams": True, "partner_rolls": True}, 1),
]


def self_play(players: int, luck: Callable[[], float]) -> Iterator[LudoPosition]:
    position = Ludo().start(players, {}, 0)
    while position.ranks is None:
        yield position
        if position.movable:
            position, _ = position.move(position.choose("expert", luck))
        else:
            position, _ = position.roll(1 + int(luck() * 6))
    yield position


def report_time(label: str, calls: list[Callable[[], object]]) -> None:
    costs = []
    for call in calls:
        began = time.thread_time()
        call()
        costs.append((time.thread_time() - began) * 1000)
    print(f"| {label} | {statistics.mean(costs):.3f} | {statistics.quantiles(costs, n=100)[-1]:.3f} |")


def speed(games: int) -> None:
    luck = random.Random(SEED).random
    seen = [position for _ in range(games) for position in self_play(4, luck)]
    choices = [position for position in seen if position.movable]
    plain = Expert(PlainNetwork(weights.decode(weights.shipped())))
    snakes = [GAMES["snakes"].start(4, {}, 0).roll(1 + number % 6)[0] for number in range(1000)]
    snakes[0].chances()
    print("| Four players, CPU ms | Mean | 99th percentile |\n|---|--:|--:|")
    report_time("Hard's choice", [partial(each.choose, "hard", luck) for each in choices])
    report_time("Expert's choice, numpy", [partial(each.choose, "expert", luck) for each in choices])
    report_time("Expert's choice, plain Python", [partial(plain.choose, each) for each in choices])
    report_time("Master's choice", [partial(each.choose, "master", luck) for each in choices])
    report_time("Chances, Ludo", [each.chances for each in seen])
    report_time("Chances, Snakes and Ladders", [each.chances for each in snakes])


def win_rate(line_up: list[str], options: Options, games: int) -> str:
    results = arena.play(line_up, options, games, SEED)
    wins = sum(result.ranks[0] == 1 for result in results)
    return percent(wins, games)


def percent(wins: int, games: int) -> str:
    low, high = arena.interval(wins, games)
    return f"{100 * wins / games:.1f} ± {50 * (high - low):.1f}"


def strength(games: int) -> None:
    print("| Win % | One against three | One against one |\n|---|--:|--:|")
    for player, rival in PAIRS:
        rates = [win_rate([player] + [rival] * count, {}, games) for count in (3, 1)]
        print(f"| {player} v {rival} | {' | '.join(rates)} |", flush=True)


def house_rules(games: int) -> None:
    print("| Win %, four players | hard v greedy | expert v hard |\n|---|--:|--:|")
    for options in HOUSE_RULES:
        rates = [
            win_rate([player, rival, player if "teams" in options else rival, rival], options, games)
            for player, rival in (("hard", "greedy"), ("expert", "hard"))
        ]
        print(f"| {options} | {' | '.join(rates)} |", flush=True)


def six_arms(games: int) -> None:
    """Several seats of each level tell more in a game than one Expert among five would."""
    print("| Experts' share of wins % | Equal | Measured |\n|---|--:|--:|")
    for line_up, options, share in SIX_ARMS:
        results = list(arena.play(line_up, options, max(1, int(games * share)), FRESH_SEED))
        wins = sum(line_up[result.ranks.index(1)] == "expert" for result in results)
        equal = 100 * line_up.count("expert") / len(line_up)
        print(
            f"| {len(line_up)} players {options} | {equal:.1f} | {percent(wins, len(results))} |", flush=True
        )


def without_luck(line_up: list[str], options: Options, games: int) -> str:
    """The share of the wins that goes to Master's seats, as they fell and without luck."""
    results = list(arena.play(line_up, options, games, FRESH_SEED, count_luck=True))
    sides = line_up[: Ludo().start(len(line_up), options, 0).rules.sides]
    own = [entrant for entrant, level in enumerate(sides) if level == "master"]
    mean, reach = arena.estimate([sum(result.without_luck[each] for each in own) for result in results])
    fell = percent(sum(any(result.ranks[each] == 1 for each in own) for result in results), games)
    return f"| {100 * len(own) / len(sides):.0f} | {games} | {fell} | {100 * mean:.1f} ± {100 * reach:.1f} |"


def master(contests: list[tuple[list[str], Options, float]], games: int) -> None:
    print("| Master's wins % | Equal | Games | As they fell | Without luck |\n|---|--:|--:|--:|--:|")
    for line_up, options, share in contests:
        figures = without_luck(line_up, options, max(2, int(games * share)))
        print(f"| {' '.join(line_up)} {options} {figures}", flush=True)


def calibration(games: int) -> None:
    """Expert plays itself at tables of 2, 3 and 4; every tenth position gives a forecast for each seat."""
    luck = random.Random(SEED).random
    forecasts: list[tuple[float, bool, float]] = []
    for number in range(games):
        players = 2 + number % 3
        *seen, end = self_play(players, luck)
        for position in seen[::10]:
            for chance, rank in zip(position.chances(), end.ranks or (), strict=True):
                forecasts.append((chance, rank == 1, 1 / players))
    said, won, even = np.array(forecasts).T
    tenths = np.minimum(said * 10, 9).astype(int)
    print("| Forecast | Count | Mean forecast % | Won % |\n|---|--:|--:|--:|")
    error = 0.0
    for tenth in np.unique(tenths):
        among = tenths == tenth
        error += among.mean() * abs(said[among].mean() - won[among].mean())
        means = f"{100 * said[among].mean():.1f} | {100 * won[among].mean():.1f}"
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {among.sum():,} | {means} |")
    print(f"Mean gap {100 * error:.2f} points")
    print(
        f"Brier score {np.mean((said - won) ** 2):.4f}; equal chances score {np.mean((even - won) ** 2):.4f}"
    )


REPORTS: dict[str, tuple[Callable[[int], None], int]] = {
    "speed": (speed, 10),
    "strength": (strength, 10_000),
    "house-rules": (house_rules, 1000),
    "six-arms": (six_arms, 800),
    "master-one": (partial(master, [(DUEL, {}, 1)]), 300),
    "master-three": (partial(master, [(["master"] + ["expert"] * 3, {}, 1)]), 500),
    "master-house-rules": (partial(master, MASTER_HOUSE_RULES), 100),
    "calibration": (calibration, 1500),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", nargs="?", choices=REPORTS, default="speed")
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    report, usual_games = REPORTS[arguments.report]
    report(arguments.games or usual_games)
