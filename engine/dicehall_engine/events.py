"""The events of a table, and those that any game may use (docs/protocol.md).

A kind of event is a function. Its name is the `type`, and its parameters are the fields and their types
(`from_` stands for `from`). What it makes is a plain dict, ready for the wire.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dicehall_engine.game import Event


def seated(seat: int) -> Event:
    return {"type": "seated", "seat": seat}


def left(seat: int, removed: bool) -> Event:
    return {"type": "left", "seat": seat, "removed": removed}


def started(seat: int, positions: tuple[Any, ...]) -> Event:
    return {"type": "started", "seat": seat, "positions": positions}


def paused() -> Event:
    return {"type": "paused"}


def unpaused() -> Event:
    return {"type": "unpaused"}


def last_lap() -> Event:
    return {"type": "last_lap"}


def time_up(ranks: tuple[int, ...]) -> Event:
    return {"type": "time_up", "ranks": ranks}


def timed_out(seat: int) -> Event:
    return {"type": "timed_out", "seat": seat}


def rolled(seat: int, die: int, nonce: str) -> Event:
    return {"type": "rolled", "seat": seat, "die": die, "nonce": nonce}


def chose(seat: int, token: int) -> Event:
    """Leads a choice, unless the game's own first event is a `moved` that says as much."""
    return {"type": "chose", "seat": seat, "token": token}


def no_move(seat: int, reason: str) -> Event:
    return {"type": "no_move", "seat": seat, "reason": reason}


def extra_roll(seat: int, reason: str) -> Event:
    return {"type": "extra_roll", "seat": seat, "reason": reason}


def placed(seat: int, rank: int) -> Event:
    return {"type": "placed", "seat": seat, "rank": rank}
