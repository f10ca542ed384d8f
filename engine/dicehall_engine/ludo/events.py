"""What can follow a roll or a choice in Ludo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.events import extra_roll, no_move, placed

if TYPE_CHECKING:
    from dicehall_engine.game import Event


def moved(seat: int, token: int, from_: int, to: int, path: list[int]) -> Event:
    return {"type": "moved", "seat": seat, "token": token, "from": from_, "to": to, "path": path}


def captured(seat: int, token: int, from_: int) -> Event:
    return {"type": "captured", "seat": seat, "token": token, "from": from_}


def came_home(seat: int, token: int) -> Event:
    return {"type": "came_home", "seat": seat, "token": token}


EVENTS = (moved, captured, came_home, no_move, extra_roll, placed)
