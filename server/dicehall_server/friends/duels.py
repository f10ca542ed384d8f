"""Turns an accepted challenge into its match. The two share an id, so repeating this makes no second one."""

import contextlib
from typing import Any

from dicehall_engine import Refusal
from dicehall_engine.table import Setup
from dicehall_server.matches.records import Opening, Origin
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address
from dicehall_server.seating.capacity import Capacity
from dicehall_server.seating.hosting import chosen_setup
from dicehall_server.seating.online import Online
from dicehall_server.seating.seater import Reservation, Seater, move_on
from dicehall_server.slow.matches import SlowMatches
from dicehall_server.slow.rules import is_slow, slow_setup
from dicehall_server.wire import requests

ORIGIN = "challenge"
TRIES = 3
"""A rival attempt, as from a second tab, voids a claim that is slow to be confirmed."""


class Duels:
    def __init__(
        self,
        rooms: Rooms,
        seater: Seater,
        slow: SlowMatches,
        online: Online,
        capacity: Capacity,
        usual_seconds: float,
    ) -> None:
        self._rooms, self._seater, self._slow = rooms, seater, slow
        self._online, self._capacity, self._usual_seconds = online, capacity, usual_seconds

    def setup(self, game: str, options: dict[str, Any], seconds: float | None) -> Setup:
        if is_slow(seconds):
            return slow_setup(game, 2, options, seconds)
        return chosen_setup(requests.Create(game, 2, options, seconds), self._usual_seconds)

    async def seats(self, match: str, player: str, unfinished: bool = False) -> bool:
        try:
            state = (await self._rooms.find(match)).state
        except Unavailable:
            raise
        except Refusal:
            return False
        return state.seat_of(player) is not None and not (unfinished and state.over)

    async def open(
        self, match: str, sender: str, accepter: str, setup: Setup, address: Address, hidden: bool
    ) -> bool:
        """False if the match is live and its sender is not free to play it now, or is `hidden`."""
        self._capacity.check(address)
        if setup.slow:
            terms = setup.game, dict(setup.options), setup.turn_seconds
            await self._slow.open_for([sender, accepter], *terms, Origin(ORIGIN, match), match)
            return True
        for _ in range(TRIES):
            room = await self._rooms.open(match)
            if room.state.table:
                return True
            own = await self._reserve(accepter, match)
            if own is None:
                if await self.seats(match, accepter):
                    return True
                raise Refusal(
                    "already_seated", "You already have a seat in an unfinished match. Leave it first."
                )
            here = await self._online.has(sender) and not hidden
            theirs = await self._reserve(sender, match) if here else None
            if theirs and await self._lay(room, setup, [theirs, own]):
                return True
            for reservation in filter(None, (own, theirs)):
                await self._seater.release(reservation)
            if theirs is None:
                return await self.seats(match, accepter)
        raise Unavailable

    async def _reserve(self, player: str, match: str) -> Reservation | None:
        return await self._seater.reserve(
            player, self._seater.claim(match), lambda standing: not standing.tied
        )

    async def _lay(self, room: Room, setup: Setup, pair: list[Reservation]) -> bool:
        # With no code it is no room, so challenges do not fill a player's list of rooms.
        opening = Opening(setup, tuple(each.seat for each in pair), origin=Origin(ORIGIN, room.id))
        if not await self._seater.open(room, pair, lambda holding: opening if holding == pair else None):
            return False
        for each in pair:
            self._seater.announce(each.seat.id, each.claim)
            with contextlib.suppress(Unavailable):
                await move_on(each.claimed)
        return True
