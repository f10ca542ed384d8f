"""Private rooms: making one, finding it by its code, and joining. The caller holds the player's lock."""

import contextlib
from collections.abc import Awaitable, Callable

from dicehall_engine import Refusal, facts, game_named
from dicehall_engine.table import Setup
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.records import Admission, Opening
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address, Limits
from dicehall_server.seating.capacity import Capacity
from dicehall_server.seating.claims import Standing
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.leaving import leave_finished
from dicehall_server.seating.roster import Player, Roster
from dicehall_server.seating.seater import Reservation, Seater
from dicehall_server.seating.table_requests import someone_is_away
from dicehall_server.wire import requests

SHORTEST_TURN, LONGEST_TURN = 5, 300
MOST_ARRIVALS = 500
"""A room remembers every claim that it confirmed, so their number has a bound."""


class PrivateRooms:
    def __init__(
        self,
        rooms: Rooms,
        codes: Codes,
        seater: Seater,
        roster: Roster,
        limits: Limits,
        capacity: Capacity,
        usual_seconds: float,
    ) -> None:
        self._rooms, self._codes, self._seater, self._roster = rooms, codes, seater, roster
        self._limits, self._capacity, self._usual_seconds = limits, capacity, usual_seconds

    async def room_for(self, code: str, address: Address) -> Room:
        self._limits.wrong_codes.check(address)
        match = await self._codes.match_for(code)
        room = await self._rooms.open(match) if match else None
        if room is None or room.state.table is None:
            self._limits.wrong_codes.count(address)
            raise Refusal("not_found", "No room has this code. Check it, or ask for a new invite.")
        return room

    async def create(self, socket: Follower, player: Player, request: requests.Create) -> None:
        self._capacity.check(socket.address)
        self._limits.rooms.check(socket.address)
        options = game_named(request.game).settle(request.players, request.options or {}, True)
        seconds = request.turn_seconds
        if seconds and not SHORTEST_TURN <= seconds <= LONGEST_TURN:
            allowed = f"{SHORTEST_TURN} to {LONGEST_TURN}, or 0 for no timer"
            raise Refusal("bad_options", f"The field `turn_seconds` is {allowed}, not {seconds:g}.")
        setup = Setup(
            request.game, request.players, options, self._usual_seconds if seconds is None else seconds
        )
        room = self._rooms.room(new_match_id(), new=True)

        async def open_room(host: Reservation) -> None:
            opening = Opening(setup, (host.seat,), code=await self._codes.issue(room.id))
            if not await self._seater.open(room, [host], lambda holding: opening if holding else None):
                raise Unavailable

        await self._sit(player, room, open_room)
        self._limits.rooms.count(socket.address)

    async def join(self, socket: Follower, player: Player, request: requests.Join) -> None:
        room = await self.room_for(request.code, socket.address)

        async def admit(guest: Reservation) -> None:
            def judge(state: MatchState, now: int) -> Admission:
                _check_open(state)
                if not state.may_confirm(guest.claim.id):
                    raise Unavailable
                return Admission(facts.Sit((guest.seat,), hold=someone_is_away(room)), guest.claim.id)

            await room.ask(judge)

        if room.state.seat_of(player.id) is None or room.state.status == "closed":
            _check_open(room.state)
            try:
                await self._sit(player, room, admit)
            except Refusal:
                # Unless the same player has just sat down here from another process.
                if room.state.seat_of(player.id) is None:
                    raise
            else:
                return
        self._rooms.follow(socket, room)

    async def renew_code(self, room: Room) -> None:
        if room.state.code:
            await self._codes.point(room.state.code, room.id, room.id)

    async def _sit(
        self, player: Player, room: Room, confirm: Callable[[Reservation], Awaitable[None]]
    ) -> None:
        def free(standing: Standing) -> bool:
            standing.check_free()
            return True

        known = await self._roster.catch_up(player)
        reservation = await self._seater.reserve(player.id, self._seater.claim(room.id), free, known)
        if reservation is None:
            raise Refusal("bad_token", "This account no longer exists.")
        claim, before = reservation.claim, reservation.claimed
        try:
            await confirm(reservation)
        except Unavailable:
            self._roster.moved(player.id)
            raise
        except Refusal:
            await self._seater.release(reservation)
            raise
        self._roster.show(player, Standing(player.id, before.stored, None, claim, room))
        self._seater.announce(player.id, claim)
        with contextlib.suppress(Unavailable):
            await leave_finished(before)


def _check_open(state: MatchState) -> None:
    if state.status in (None, "closed"):
        raise Refusal("not_found", "This room has expired. Ask for a new invite.")
    if state.status == "finished":
        raise Refusal("room_full", "This match has finished. You can still see how it ended.")
    if state.status != "waiting":
        raise Refusal("room_full", "Every seat in this room is taken. You can still watch.")
    if len(state.claims) >= MOST_ARRIVALS:
        raise Refusal("room_full", "This room has had too many arrivals. Ask the host to open a new one.")
