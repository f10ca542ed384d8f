"""Making slow matches and joining them. From then on they are matches like any other."""

from collections.abc import Sequence
from typing import Any

from dicehall_engine import Refusal, facts
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.records import ROOM, Opening, Origin
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms, new_match_id
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.limits import Limits
from dicehall_server.seating.arrivals import check_joinable
from dicehall_server.seating.capacity import Capacity
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.private_rooms import was_removed
from dicehall_server.seating.roster import Player
from dicehall_server.seating.seater import Seater
from dicehall_server.slow.holdings import Holdings, people_in
from dicehall_server.slow.offers import Offers
from dicehall_server.slow.rules import OFFER, slow_setup
from dicehall_server.wire import requests


class SlowMatches:
    def __init__(
        self,
        rooms: Rooms,
        codes: Codes,
        seater: Seater,
        policy: Policy,
        holdings: Holdings,
        offers: Offers,
        limits: Limits,
        capacity: Capacity,
    ) -> None:
        self._rooms, self._codes, self._seater, self._policy = rooms, codes, seater, policy
        self._holdings, self._offers, self._limits, self._capacity = holdings, offers, limits, capacity

    async def create(self, socket: Follower, player: Player, request: requests.Create) -> None:
        self._capacity.check(socket.address)
        self._limits.rooms.check(socket.address)
        setup = slow_setup(request.game, request.players, request.options, request.turn_seconds)
        if request.offer:
            _check_person(player)
            await self._policy.offering.run(player.id, socket.address)
        room = self._rooms.room(new_match_id(), new=True)
        async with self._holdings.reserved([player.id], room, request.offer) as seats:
            if request.offer:
                await self._offers.post(player.id, socket.address, room.id, setup.game)
            code = await self._codes.issue(room.id)
            opening = Opening(setup, tuple(seats), code=code, origin=OFFER if request.offer else ROOM)
            await self._seater.open(room, [], lambda holding: opening)
        self._limits.rooms.count(socket.address)
        self._rooms.follow(socket, room)

    async def join(self, socket: Follower, player: Player, room: Room) -> None:
        """Whoever has a seat here already is shown it."""

        def needs_seat(state: MatchState) -> bool:
            if state.seat_of(player.id) is not None and state.status != "closed":
                return False
            if player.id in state.removed:
                raise was_removed()
            if state.origin == OFFER:
                _check_person(player)
            check_joinable(state.need_table().seating)
            return True

        if needs_seat(room.state):
            await self._policy.joining.run(player.id, people_in(room))
            async with self._holdings.reserved([player.id], room, room.state.origin == OFFER) as seats:
                await room.ask(lambda state, now: facts.Sit(tuple(seats)) if needs_seat(state) else None)
        self._rooms.follow(socket, room)

    async def open_for(
        self,
        players: Sequence[str],
        game: str,
        options: dict[str, Any] | None,
        turn_seconds: float,
        origin: Origin,
        match: str | None = None,
    ) -> str:
        """Start a match for players who need not be online. With a `match` id, repeating this is harmless."""
        setup = slow_setup(game, len(players), options, turn_seconds)
        if len(set(players)) < len(players):
            raise Refusal("bad_options", "A player can have only one seat in a turn-a-day match.")
        room = await self._rooms.open(match or new_match_id())
        if room.state.table is None:
            async with self._holdings.reserved(players, room, public=False) as seats:
                await self._seater.open(room, [], lambda holding: Opening(setup, tuple(seats), origin=origin))
        return room.id


def _check_person(player: Player) -> None:
    """Offers are how strangers meet for a slow match, as queues are for a live one."""
    if player.program:
        raise Refusal("illegal_move", "Open offers are for people. A program can join a room by invitation.")
