"""Measure the tables of dicehall_engine/ludo/lengths.py: python benchmarks/ludo_lengths.py [MATCHES]"""

import random
import sys

from dicehall_engine import GAMES
from dicehall_engine.options import Options

ENDINGS = ((2, "first"), (3, "first"), (3, "play_on"), (4, "first"), (4, "play_on"), (4, "teams"))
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


def main(matches: int) -> None:
    print("ROLLS")
    middle = {}
    for players, ending in ENDINGS:
        options = {} if ending == "first" else {ending: True}
        means = [mean_rolls(players, {**options, "tokens": tokens}, matches) for tokens in (2, 3, 4)]
        middle[players, ending] = means[1]
        print(f"    {(players, ending)}: {tuple(round(mean) for mean in means)},")
    print("FACTORS")
    for name, value in HOUSE_RULES:
        factors = [
            mean_rolls(players, {name: value, "tokens": 3}, matches) / middle[players, "first"]
            for players in (2, 3, 4)
        ]
        print(f"    {(name, value)}: {tuple(round(factor, 2) for factor in factors)},")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 600)
