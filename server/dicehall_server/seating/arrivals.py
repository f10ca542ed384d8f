"""Sitting down in a private room, early or late. The caller holds the player's lock."""

from collections.abc import Callable

from dicehall_engine import Refusal, arranging, facts
from dicehall_engine.seating import Seating
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.records import Admission, Arrival
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.seating.hosting import someone_is_away
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.private_rooms import PrivateRooms, check_welcome
from dicehall_server.seating.roster import Player
from dicehall_server.seating.seater import Reservation, Seater
from dicehall_server.wire import requests

MOST_ARRIVALS = 500
"""A room remembers every claim that it confirmed, so their number has a bound."""

Choice = Callable[[Seating], int | None]
"""The seat to take, or a refusal. None is the lowest free one, which starts play if it is the last."""


def check_joinable(seating: Seating, kept: int | None = None) -> None:
    if seating.status == "closed":
        raise Refusal("not_found", "This room has expired. Ask for a new invite.")
    if seating.status == "finished":
        raise Refusal("room_full", "This match has finished. You can still see how it ended.")
    if seating.status != "waiting" or (seating.full and kept is None):
        raise Refusal("room_full", "Every seat in this room is taken. You can still watch.")


class Arrivals:
    def __init__(self, rooms: Rooms, private_rooms: PrivateRooms, seater: Seater, policy: Policy) -> None:
        self._policy = policy
        self._rooms, self._private_rooms, self._seater = rooms, private_rooms, seater

    async def join(self, socket: Follower, player: Player, request: requests.Join) -> None:
        room = await self._private_rooms.to_join(request.code, socket, self._may_return)

        def choose(seating: Seating) -> int | None:
            kept = arranging.kept_for(seating, player.id)
            check_joinable(seating, kept)
            if kept is not None:
                return kept
            others_expected = any(seat and seat.keeps for seat in seating.seats)
            waits = seating.need_gathering().lobby and (request.lobby or others_expected)
            return seating.lowest_free() if waits else None

        if not await self._arrive(player, room, choose):
            self._rooms.follow(socket, room)

    async def take_seat(self, socket: Follower, player: Player, request: requests.TakeSeat) -> None:
        room = await self._private_rooms.in_use(request.code, socket, self._may_return, request.seat)

        def choose(seating: Seating) -> int:
            arranging.check_available(seating, request.seat, player.id)
            return request.seat

        def change_seats(state: MatchState, now: int) -> facts.Swap | None:
            table, own = state.need_seat(player.id)
            if own == request.seat:
                return None
            if state.status != "waiting":
                raise Refusal("already_seated", f"You already have seat {own} in this match.")
            return facts.Swap(own, choose(table.seating))

        if not await self._arrive(player, room, choose):
            await room.ask(change_seats)
            self._rooms.follow(socket, room)

    async def reopen(self, socket: Follower, player: Player, request: requests.Reopen) -> None:
        room = await self._private_rooms.in_use(request.code, socket, self._may_return)
        kept = arranging.kept_for(room.state.need_table().seating, player.id)
        if kept is None or not await self._arrive(player, room, lambda seating: kept):
            self._rooms.follow(socket, room)

    async def follow_to_lobby(self, socket: Follower, player: Player) -> bool:
        """For a `rematch` that comes after the room has gone back to its lobby. False if it has not."""
        state = socket.need_room().state
        if not (state.agreed and state.agreed.lobby and state.seat_of(player.id) is not None):
            return False
        await self.reopen(socket, player, requests.Reopen(state.code or ""))
        return True

    async def _may_return(self, player: str, seating: Seating) -> None:
        """Going back to the lobby seats the player. A block never keeps the owner from opening their room."""
        owner = seating.need_gathering().owner
        if owner is None or owner.id != player:
            askers = [seating.occupant(number).player for number in seating.rematch]
            await self._policy.joining.run(player, [*askers, owner.id] if owner else askers)

    async def _arrive(self, player: Player, room: Room, choose: Choice) -> bool:
        """False if the player has a seat here already."""

        def check(state: MatchState) -> int | None:
            seating = state.need_table().seating
            check_welcome(seating.need_gathering(), player.id)
            number = choose(seating)
            if len(state.claims) >= MOST_ARRIVALS:
                raise Refusal(
                    "room_full", "This room has had too many arrivals. Ask the host to open a new one."
                )
            return number

        async def admit(guest: Reservation) -> None:
            def judge(state: MatchState, now: int) -> Admission | Arrival:
                number, hold = check(state), someone_is_away(room)
                if state.seat_of(player.id) is not None:
                    raise Refusal("already_seated", "You already have a seat in this match.")
                if not state.may_confirm(guest.claim.id):
                    raise Unavailable
                if number is None:
                    return Admission(facts.Sit((guest.seat,), hold), guest.claim.id)
                return Arrival(facts.Take(number, guest.seat, hold), guest.claim.id)

            await room.ask(judge)

        if room.state.seat_of(player.id) is not None and room.state.status != "closed":
            return False
        check(room.state)
        await self._policy.joining.run(player.id, _company(room.state.need_table().seating))
        try:
            await self._seater.sit(player, room, admit)
        except Refusal:
            # Unless the same player has just sat down here from another process.
            if room.state.seat_of(player.id) is None:
                raise
            return False
        return True


def _company(seating: Seating) -> list[str]:
    """Those who sit here, and those whose room it is."""
    hosts = seating.presiding, seating.need_gathering().owner
    return [seating.occupant(number).player for number in seating.humans] + [
        each.id for each in hosts if each
    ]
