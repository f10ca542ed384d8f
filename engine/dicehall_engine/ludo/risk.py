"""How likely a token is to be hit: a rule of thumb for Hard, and for explaining a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import YARD

if TYPE_CHECKING:
    from dicehall_engine.ludo.rules import Places, Rules


def risk(rules: Rules, places: Places, seat: int, progress: int) -> float:
    """The chance that a rival lands on a token at `progress`, with one roll or with a 6 and another."""
    if not rules.exposed[progress]:
        return 0.0
    missed = 1.0
    for rival, same_square in rules.rivals[seat]:
        there, tokens = same_square[progress], places[rival]
        if there is None or not tokens:
            continue
        ways = 0
        for token, at in enumerate(tokens):
            if 0 < there - at <= 12 and tokens.index(at) == token:
                if at != YARD:
                    ways += 6 if there - at <= 6 else 1
                elif there <= 6:
                    ways += 1
        missed *= 1 - ways / 36
    return 1 - missed
