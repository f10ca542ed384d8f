"""Private rooms: making one, joining, watching and leaving. The caller holds the player's lock."""

import contextlib
from collections.abc import Awaitable, Callable

from dicehall_engine import Refusal, facts, game_named
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.records import Admission, Opening
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address, Limits
from dicehall_server.seating.claims import Claim, Claims, Standing
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.openings import leave_finished, open_match, seeded
from dicehall_server.seating.roster import Player, Roster
from dicehall_server.wire import requests

SHORTEST_TURN, LONGEST_TURN = 5, 300
MOST_ARRIVALS = 500
"""A room remembers every claim that it confirmed, so their number has a bound."""


class PrivateRooms:
    def __init__(
        self, rooms: Rooms, codes: Codes, claims: Claims, roster: Roster, profiles: Profiles, limits: Limits
    ) -> None:
        self._rooms, self._codes, self._claims = rooms, codes, claims
        self._roster, self._profiles, self._limits = roster, profiles, limits

    async def room_for(self, code: str, address: Address) -> Room:
        self._limits.wrong_codes.check(address)
        match = await self._codes.match_for(code)
        room = await self._rooms.open(match) if match else None
        if room is None or room.state.table is None:
            self._limits.wrong_codes.count(address)
            raise Refusal("not_found", "No room has this code. Check it, or ask for a new invite.")
        return room

    async def create(self, player: Player, request: requests.Create, usual_seconds: float) -> None:
        options = game_named(request.game).settle(request.players, request.options or {}, True)
        seconds = request.turn_seconds
        if seconds and not SHORTEST_TURN <= seconds <= LONGEST_TURN:
            allowed = f"{SHORTEST_TURN} to {LONGEST_TURN}, or 0 for no timer"
            raise Refusal("bad_options", f"The field `turn_seconds` is {allowed}, not {seconds:g}.")
        setup = Setup(request.game, request.players, options, usual_seconds if seconds is None else seconds)

        async def open_room(room: Room, seat: Seat, claim: Claim) -> None:
            code = await self._codes.issue(room.id)
            if not await open_match(room, Opening(seeded(setup), (seat,), (claim.id,), code)):
                raise Unavailable

        await self._sit(player, self._rooms.room(new_match_id(), new=True), open_room)

    async def join(self, player: Player, socket: Follower, room: Room) -> None:
        async def admit(room: Room, seat: Seat, claim: Claim) -> None:
            def judge(state: MatchState, now: int) -> Admission:
                _check_open(state)
                if not state.may_confirm(claim.id):
                    raise Unavailable
                return Admission(facts.Sit((seat,), hold=someone_is_away(room)), claim.id)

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

    async def leave(self, player: str, room: Room, unless_agreed: bool = False) -> bool:
        def judge(state: MatchState, now: int) -> facts.Leave | None:
            _, seat = state.need_seat(player)
            return None if unless_agreed and state.agreed else facts.Leave(seat)

        return await room.ask(judge)

    async def renew_code(self, room: Room) -> None:
        if room.state.code:
            await self._codes.point(room.state.code, room.id, room.id)

    async def _sit(
        self, player: Player, room: Room, confirm: Callable[[Room, Seat, Claim], Awaitable[None]]
    ) -> None:
        profile = await self._profiles.documents.get(player.id)
        if profile is None:
            raise Refusal("bad_token", "This account no longer exists.")
        claimed = None
        while claimed is None:
            before = await self._roster.catch_up(player)
            before.check_free()
            claim = Claim(room.id)
            claimed = await self._claims.write(before, before.wait, claim)
        try:
            await confirm(room, profile.seat(), claim)
        except Unavailable:
            self._roster.moved(player.id)
            raise
        except Refusal:
            await self._claims.undo(claimed)
            raise
        self._roster.show(player, Standing(player.id, claimed.stored, None, claim, room))
        self._roster.moved(player.id, here_too=False)
        with contextlib.suppress(Unavailable):
            await leave_finished(before)


def someone_is_away(room: Room) -> bool:
    return bool(room.audience.presence.away(room.state.need_table().seating))


def _check_open(state: MatchState) -> None:
    if state.status in (None, "closed"):
        raise Refusal("not_found", "This room has expired. Ask for a new invite.")
    if state.status != "waiting":
        raise Refusal("room_full", "Every seat in this room is taken. You can still watch.")
    if len(state.claims) >= MOST_ARRIVALS:
        raise Refusal("room_full", "This room has had too many arrivals. Ask the host to open a new one.")
