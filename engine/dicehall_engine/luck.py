"""Numbers for a bot's random choices or a random board, from a seed. Never a source of dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dicehall_engine.game import Luck

MODULUS = 2**31 - 1


def seeded(seed: int) -> Luck:
    """Lehmer's generator, which gives the same numbers in every Python."""
    last = seed % (MODULUS - 1) + 1

    def draw() -> float:
        nonlocal last
        last = last * 48271 % MODULUS
        return last / MODULUS

    return draw
