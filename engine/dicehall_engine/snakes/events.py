"""What can follow a roll in Snakes and Ladders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.events import extra_roll, no_move, placed

if TYPE_CHECKING:
    from dicehall_engine.game import Event


def moved(seat: int, from_: int, to: int, path: list[int]) -> Event:
    return {"type": "moved", "seat": seat, "from": from_, "to": to, "path": path}


def jumped(seat: int, from_: int, to: int) -> Event:
    return {"type": "jumped", "seat": seat, "from": from_, "to": to}


EVENTS = (moved, jumped, no_move, extra_roll, placed)
