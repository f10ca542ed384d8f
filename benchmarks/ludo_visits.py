"""Measure VISITS of ludo/lengths.py: python benchmarks/ludo_visits.py [MATCHES]"""

import random
import sys

from dicehall_engine import GAMES
from dicehall_engine.options import Options


def rolls_and_visits(players: int, options: Options, matches: int) -> tuple[int, int]:
    """All seats together. Choices that one seat makes in a row take one visit."""
    luck = random.Random(1).random
    rolls = visits = 0
    for _ in range(matches):
        position, chooser = GAMES["ludo"].start(players, options, 0), None
        while position.ranks is None:
            if position.movable:
                visits += position.seat != chooser
                chooser = position.seat
                position, _ = position.move(position.choose("medium", luck))
            else:
                position, _ = position.roll(1 + int(luck() * 6))
                rolls += 1
    return rolls, visits


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    for size in range(2, 7):
        for start_out in (False, True):
            found = [
                rolls_and_visits(size, {"tokens": tokens, "start_out": start_out}, count)
                for tokens in (2, 3, 4)
            ]
            print(
                f"{(size, start_out)}: {tuple(round(visits / rolls, 2) for rolls, visits in found)},",
                flush=True,
            )
