"""Each move on offer with the chances after it: what a review, a hint and a puzzle show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.plugins import chances_of, explanation_of, second_opinion_of, turn_of

if TYPE_CHECKING:
    from dicehall_engine.game import Json, Position

    Offer = tuple[Json, list[float]]


def offers(position: Position, closely: bool) -> list[Offer]:
    """`closely` asks the game's slower and better judge, if it has one."""
    better = second_opinion_of(position) if closely else {}
    return [
        (move, better.get(move["token"]) or chances_of(position.move(move["token"])[0]))
        for move in turn_of(position)["moves"]
    ]


def best_offer(position: Position, offered: list[Offer]) -> Offer:
    return max(offered, key=lambda offer: offer[1][position.seat])


def explained(position: Position, offered: list[Offer]) -> list[Json]:
    """The moves, best first, each with the chooser's `chance` and what the game has to say of it."""
    seat, best = position.seat, best_offer(position, offered)[0]["token"]
    return [
        dict(move, chance=rounded(chances[seat]), **explanation_of(position, move["token"], best))
        for move, chances in sorted(offered, key=lambda offer: (-offer[1][seat], offer[0]["token"]))
    ]


def rounded(chance: float) -> float:
    # MicroPython's `round` treats halves differently.
    return (chance * 10000 + 0.5) // 1 / 10000
