"""Measure the tables of ludo/lengths.py: python benchmarks/ludo_lengths.py [MATCHES [PLAYERS...]]"""

import random
import sys

from dicehall_engine import GAMES
from dicehall_engine.options import Options

ENDINGS: dict[str, tuple[Options, tuple[int, ...]]] = {
    "first": ({}, (2, 3, 4, 5, 6)),
    "play_on": ({"play_on": True}, (3, 4, 5, 6)),
    "teams": ({"teams": True}, (4, 6)),
    "teams_play_on": ({"teams": True, "play_on": True}, (6,)),
    "threes": ({"teams": True, "team_size": 3}, (6,)),
}
HOUSE_RULES = (("start_out", True), ("blockades", True), ("three_sixes", True), ("safe_stars", False))


def mean_rolls(players: int, options: Options, matches: int) -> float:
    luck = random.Random(1).random
    rolls = 0
    for _ in range(matches):
        position = GAMES["ludo"].start(players, options, 0)
        while position.ranks is None:
            if position.movable:
                position, _ = position.move(position.choose("medium", luck))
            else:
                position, _ = position.roll(1 + int(luck() * 6))
                rolls += 1
    return rolls / matches


def measure(players: int, matches: int) -> None:
    middle = {}
    for ending, (options, sizes) in ENDINGS.items():
        if players in sizes:
            means = [mean_rolls(players, {**options, "tokens": tokens}, matches) for tokens in (2, 3, 4)]
            middle[ending] = means[1]
            print(f"ROLLS {(players, ending)}: {tuple(round(mean) for mean in means)}", flush=True)
    for name, value in HOUSE_RULES:
        factor = mean_rolls(players, {name: value, "tokens": 3}, matches) / middle["first"]
        print(f"FACTORS {(name, value)}, {players} players: {factor:.2f}", flush=True)
    if "teams" in middle:
        helped = mean_rolls(players, {"teams": True, "partner_rolls": True, "tokens": 3}, matches)
        print(f"PARTNER_ROLLS {players}: {helped / middle['teams']:.2f}")


if __name__ == "__main__":
    for size in sys.argv[2:] or "23456":
        measure(int(size), int(sys.argv[1]) if len(sys.argv) > 1 else 600)
