"""How a match ends when its time is up: the lap is played out, and the position decides (docs/rules.md)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.events import time_up

if TYPE_CHECKING:
    from dicehall_engine.game import Event, Position


def can_stop(position: Position) -> bool:
    """Whether the game has a rule for it."""
    return hasattr(position, "stopped")


def in_last_lap(first_seat: int, before: Position, after: Position) -> tuple[Position, list[Event]]:
    """What follows a decision of the last lap. Once the turn has come round, every seat has had as many."""
    players = len(after.places)
    came_round = (after.seat - first_seat) % players < (before.seat - first_seat) % players
    if after.ranks is not None or not came_round:
        return after, []
    end: Position = after.stopped()  # type: ignore[attr-defined]
    return end, [time_up(end.ranks or ())]
