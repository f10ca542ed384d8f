"""A player's unfinished matches that are not `exclusive`, which are paused or slow.

The list only says where to look, and each match's log decides. So a match is listed before it is needed,
and struck off by whoever finds that it is over.
"""

import asyncio

from dicehall_engine import Refusal
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.clock import MINUTE, Clock
from dicehall_server.storage.documents import Documents
from dicehall_server.storage.live.store import Store

MOST_ASIDE = 50
TIME_TO_OPEN = 5 * MINUTE
"""How long a match that does not exist yet stays listed."""


class Aside:
    def __init__(self, store: Store, rooms: Rooms, lifetime: int, clock: Clock) -> None:
        self._rooms, self._lifetime, self._clock = rooms, lifetime, clock
        self._lists = Documents(store, "aside", dict[str, int], lambda listed: lifetime)

    async def add(self, player: str, match: str) -> None:
        listed = await self._lists.get(player) or {}
        if match not in listed and len(listed) >= MOST_ASIDE and len(await self._prune(player)) >= MOST_ASIDE:
            raise Refusal("rate_limited", f"You have {MOST_ASIDE} unfinished matches. Finish or leave one.")
        await self._lists.change(player, lambda before: (before or {}) | {match: self._clock.now()})

    async def matches(self, player: str) -> list[Room]:
        """Those where the player still has a seat."""
        return [room for room in await self._prune(player) if room.state.seat_of(player) is not None]

    async def expected(self, player: str) -> list[Room]:
        """Also those where they may be about to sit down, since nothing has happened there since."""
        listed = await self._lists.get(player) or {}
        return [
            room
            for room in await self._prune(player)
            if room.state.seat_of(player) is not None or listed.get(room.id, 0) >= room.state.shown_at
        ]

    async def remove(self, player: str, match: str) -> None:
        await self._lists.change(
            player, lambda before: {each: at for each, at in (before or {}).items() if each != match} or None
        )

    async def forget(self, player: str) -> None:
        await self._lists.change(player, lambda listed: None)

    async def _prune(self, player: str) -> list[Room]:
        listed, now = await self._lists.get(player) or {}, self._clock.now()
        rooms = await asyncio.gather(*map(self._rooms.open, listed))
        spent = {
            (room.id, listed[room.id])
            for room in rooms
            if room.state.over
            or (room.state.seat_of(player) is None and now - listed[room.id] > TIME_TO_OPEN)
        }
        if spent:
            await self._lists.change(player, lambda before: dict((before or {}).items() - spent) or None)
        elif listed and now - max(listed.values()) > self._lifetime // 4:
            # A slow match can outlast a list that is never written.
            await self._lists.change(player, lambda before: before and dict.fromkeys(before, now))
        return [room for room in rooms if (room.id, listed[room.id]) not in spent]
