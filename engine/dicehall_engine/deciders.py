"""Who made each decision of a record: the seat's person, its bot, a timeout or auto-play."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dicehall_engine.facts import AUTO, BOT, PLAYER, TIMEOUT

if TYPE_CHECKING:
    from dicehall_engine.game import Event


class Deciders:
    """A decision's first event has `by`, unless a person made it.

    Records of release 1.0 have no `by`. There a seat counts as auto-played from a `left` or a `timed_out`
    until it rolls with a nonce, which the server never does.
    """

    def __init__(self, seats: Any, events: list[Any]) -> None:
        self._marked = any(isinstance(event, dict) and "by" in event for event in events)
        listed = enumerate(seats if isinstance(seats, (list, tuple)) else ())
        self._bots = [number for number, seat in listed if isinstance(seat, dict) and seat.get("bot")]
        self._absent: set[int] = set()

    def hear(self, event: Event) -> None:
        """Take note of an event between decisions."""
        seat = event.get("seat")
        if type(seat) is int and event["type"] == "left":
            self._absent.add(seat)
        elif type(seat) is int and event["type"] == "seated":
            self._absent.discard(seat)

    def of(self, event: Event, timed_out: bool) -> Any:
        """Who made the decision that begins with `event`."""
        if self._marked:
            return event.get("by", PLAYER)
        seat = event["seat"]
        if timed_out:
            self._absent.add(seat)
            return TIMEOUT
        if event.get("nonce"):
            self._absent.discard(seat)
        return BOT if seat in self._bots else AUTO if seat in self._absent else PLAYER
