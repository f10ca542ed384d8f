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
    (5, "first"): (325, 582, 963),
    (5, "play_on"): (429, 784, 1231),
    (6, "first"): (421, 818, 1460),
    (6, "play_on"): (608, 1121, 1840),
    (6, "teams"): (492, 868, 1387),
    (6, "teams_play_on"): (523, 958, 1437),
    (6, "threes"): (470, 790, 1191),
}
# What a house rule multiplies that by, with 2 to 6 players.
FACTORS = {
    ("start_out", True): (0.92, 0.9, 0.91, 0.99, 0.97),
    ("blockades", True): (1.01, 1.0, 0.99, 1.02, 0.97),
    ("three_sixes", True): (1.02, 1.01, 1.01, 1.01, 0.98),
    ("safe_stars", False): (1.02, 1.02, 1.01, 1.11, 1.09),
}
PARTNER_ROLLS = {4: 1.0, 6: 0.95}
# By players and `start_out`: visits for each roll. benchmarks/ludo_visits.py measures it.
VISITS = {
    (2, False): (0.19, 0.34, 0.41),
    (2, True): (0.24, 0.33, 0.44),
    (3, False): (0.25, 0.34, 0.43),
    (3, True): (0.27, 0.41, 0.46),
    (4, False): (0.26, 0.35, 0.41),
    (4, True): (0.3, 0.4, 0.44),
    (5, False): (0.33, 0.45, 0.5),
    (5, True): (0.38, 0.46, 0.51),
    (6, False): (0.32, 0.42, 0.47),
    (6, True): (0.35, 0.44, 0.48),
}


def _ending(players: int, options: Options) -> str:
    if not options["teams"]:
        return "play_on" if options["play_on"] and players > 2 else "first"
    if options["team_size"] == 3:
        return "threes"
    return "teams_play_on" if options["play_on"] and players > 4 else "teams"


def usual_rolls(players: int, options: Options) -> float:
    rolls = float(ROLLS[players, _ending(players, options)][options["tokens"] - 2])
    for (name, value), factors in sorted(FACTORS.items()):
        if options[name] == value:
            rolls *= factors[players - 2]
    return rolls * PARTNER_ROLLS[players] if options["partner_rolls"] else rolls


def usual_visits(players: int, options: Options) -> float:
    share = VISITS[players, options["start_out"]][options["tokens"] - 2]
    return usual_rolls(players, options) * share / players
