"""Turn order and ranks in a race that seats leave as they finish."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def next_seat(seat: int, players: int, finished: tuple[int, ...]) -> int:
    seat = (seat + 1) % players
    while seat in finished:
        seat = (seat + 1) % players
    return seat


def race_is_over(players: int, finished: tuple[int, ...], play_on: bool) -> bool:
    return len(finished) >= (players - 1 if play_on else 1)


def rank_seats(finished: tuple[int, ...], scores: Sequence[Any]) -> tuple[int, ...]:
    """Finishers in their order, then the others by score. Equal scores share a rank: 1, 2, 2, 4."""
    racing = [score for seat, score in enumerate(scores) if seat not in finished]
    ranks = [1 + len(finished) + len([other for other in racing if other > score]) for score in scores]
    for place, seat in enumerate(finished):
        ranks[seat] = place + 1
    return tuple(ranks)
