"""Private rooms: making one, finding it by its code, and bringing it back to its lobby."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from dicehall_engine import Refusal
from dicehall_engine.gathering import EVENING_BREAK, Gathering
from dicehall_engine.seating import Seating
from dicehall_engine.table import Setup
from dicehall_server.accounts.names import clean_name
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.records import Opening
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.events import Notice
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address, Limits
from dicehall_server.seating.capacity import Capacity
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.hosting import chosen_setup
from dicehall_server.seating.next_round import check_coming_free
from dicehall_server.seating.rematch import Rematches
from dicehall_server.seating.roster import Player
from dicehall_server.seating.seater import Reservation, Seater
from dicehall_server.wire import requests

Remembered = tuple[str, Setup, Gathering]
"""A room whose last match is no longer kept: its code, and how it was."""
MayReturn = Callable[[str, Seating], Awaitable[None]]


async def _nothing_remembered(typed: str) -> Remembered | None:
    return None


class PrivateRooms:
    def __init__(
        self,
        rooms: Rooms,
        codes: Codes,
        seater: Seater,
        rematches: Rematches,
        limits: Limits,
        capacity: Capacity,
        clock: Clock,
        usual_seconds: float,
        idle_life: int,
    ) -> None:
        self._rooms, self._codes, self._seater, self._rematches = rooms, codes, seater, rematches
        self._limits, self._capacity, self._clock = limits, capacity, clock
        self._usual_seconds, self._idle_life = usual_seconds, idle_life
        self.recall: Callable[[str], Awaitable[Remembered | None]] = _nothing_remembered
        self.opened: Notice[[Room, str]] = Notice()
        """This player has made a room, or brought one back to its lobby."""

    async def find(self, code: str, address: Address) -> Room | Remembered:
        """Changes nothing."""
        self._limits.wrong_codes.check(address)
        room = await self._latest(code)
        if room and (not room.state.over or self._clock.now() - room.state.active_at < self._idle_life):
            return room
        if remembered := await self.recall(code):
            return remembered
        self._limits.wrong_codes.count(address)
        raise _no_room()

    async def to_watch(self, code: str, address: Address) -> Room:
        """With no match left to show, the room gets a lobby. Its regulars are not called to that."""
        found = await self.find(code, address)
        if isinstance(found, Room):
            return found
        self._check_room_to_spare(address)
        self._limits.rooms.count(address)
        return await self._revive(*found)

    async def to_join(self, code: str, socket: Follower, may_return: MayReturn) -> Room:
        """A match that ended this evening is given as it is. On a later one, the room gets a lobby."""
        found = await self.find(code, socket.address)
        if isinstance(found, Room) and self._clock.now() - found.state.shown_at < EVENING_BREAK:
            return found
        return await self.in_use(code, socket, may_return)

    async def create(self, socket: Follower, player: Player, request: requests.Create) -> None:
        self._check_room_to_spare(socket.address)
        setup, name = chosen_setup(request, self._usual_seconds), clean_name(request.name or "")
        room = self._rooms.room(new_match_id(), new=True)

        async def open_room(host: Reservation) -> None:
            gathering = Gathering(name, request.lobby, owner=host.seat.person)
            opening = Opening(setup, (host.seat,), code=await self._codes.issue(room.id), gathering=gathering)
            if not await self._seater.open(room, [host], lambda holding: opening if holding else None):
                raise Unavailable

        await self._seater.sit(player, room, open_room)
        self._count(room, socket)

    async def in_use(
        self,
        code: str,
        socket: Follower,
        may_return: MayReturn,
        seat: int | None = None,
    ) -> Room:
        """The room's unfinished match. If it has none, it goes back to its lobby, unless that is for the
        sake of a `seat` that is not to be had, or `may_return` refuses."""
        found = await self.find(code, socket.address)
        if isinstance(found, Room) and not found.state.over:
            return found
        self._check_room_to_spare(socket.address)
        if isinstance(found, Room):
            check_welcome(found.state.need_table().seating.need_gathering(), socket.player_id)
            if seat is not None:
                check_coming_free(found.state, seat, socket.player_id, self._clock.now())
            await may_return(socket.player_id, found.state.need_table().seating)
            room = await self._rematches.back_to_lobby(found, socket.player_id)
        else:
            check_welcome(found[2], socket.player_id)
            room = await self._revive(*found)
        if room.wrote_last:
            self._count(room, socket)
        return room

    async def renew_code(self, room: Room) -> None:
        if room.state.code:
            await self._codes.point(room.state.code, room.id, room.id)

    async def _latest(self, code: str) -> Room | None:
        match = await self._codes.match_for(code)
        room = await self._rooms.open(match) if match else None
        return room if room and room.state.table else None

    async def _revive(self, code: str, setup: Setup, gathering: Gathering) -> Room:
        """Of two who do this at once, one moves the code. The other's empty lobby closes by itself."""
        gone = await self._codes.match_for(code)
        if room := await self._latest(code):
            return room
        room = self._rooms.room(new_match_id(), new=True)
        gathering = replace(gathering, lobby=True, presiding=gathering.owner)
        opening = Opening(setup, (), code=code, host=-1, gathering=gathering)
        await self._seater.open(room, [], lambda holding: opening)
        await self._codes.point(code, gone or "", room.id)
        return await self._latest(code) or room

    def _check_room_to_spare(self, address: Address) -> None:
        self._capacity.check(address)
        self._limits.rooms.check(address)

    def _count(self, room: Room, socket: Follower) -> None:
        self._limits.rooms.count(socket.address)
        self.opened.publish(room, socket.player_id)


def check_welcome(gathering: Gathering, player: str) -> None:
    if player in gathering.removed:
        raise was_removed()
    if gathering.locked and player not in gathering.regulars:
        raise Refusal("room_full", "The host has locked this room.", {"key": "locked", "values": {}})


def was_removed() -> Refusal:
    return Refusal("room_full", "The host has removed you from this room.", {"key": "removed", "values": {}})


def _no_room() -> Refusal:
    return Refusal("not_found", "No room has this code. Check it, or ask for a new invite.")
