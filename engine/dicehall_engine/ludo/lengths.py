"""How many rolls a Ludo match takes between `medium` players. benchmarks/ludo_lengths.py measures it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dicehall_engine.options import Options

# By players and what ends the match: the mean with 2, 3 and 4 tokens.
ROLLS = {
    (2, "first"): (87, 130, 177),
    (3, "first"): (135, 213, 299),
    (3, "play_on"): (155, 242, 339),
    (4, "first"): (188, 314, 462),
    (4, "play_on"): (234, 386, 561),
    (4, "teams"): (209, 319, 450),
}
# What a house rule multiplies that by, with 2, 3 and 4 players.
FACTORS = {
    ("start_out", True): (0.92, 0.9, 0.91),
    ("blockades", True): (1.01, 1.0, 0.99),
    ("three_sixes", True): (1.02, 1.01, 1.01),
    ("safe_stars", False): (1.02, 1.02, 1.01),
}


def usual_rolls(players: int, options: Options) -> float:
    ending = "teams" if options["teams"] else "play_on" if options["play_on"] and players > 2 else "first"
    rolls = float(ROLLS[players, ending][options["tokens"] - 2])
    for (name, value), factors in sorted(FACTORS.items()):
        if options[name] == value:
            rolls *= factors[players - 2]
    return rolls
