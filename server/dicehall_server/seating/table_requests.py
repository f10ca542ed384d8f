"""What a seated player asks of the table, judged against the match's state."""

from functools import partial

from dicehall_engine import Refusal, facts
from dicehall_engine.seating import Seating
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.seating import lobby
from dicehall_server.seating.bots import bot_level, bots
from dicehall_server.seating.hosting import (
    check_host,
    check_may_remove,
    check_stand_in,
    need_part,
    someone_is_away,
)
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.roster import Player
from dicehall_server.wire import requests

IDLE = 30_000
"""Milliseconds on turn after which a player who is connected counts as absent all the same."""

TableRequest = (
    requests.Resume
    | requests.Rematch
    | requests.Fill
    | requests.Pause
    | requests.SetAuto
    | requests.Remove
    | lobby.LobbyRequest
)


class TableRequests:
    def __init__(self, rooms: Rooms, policy: Policy) -> None:
        self._rooms, self._policy = rooms, policy

    async def arrange(self, socket: Follower, player: Player, request: TableRequest) -> None:
        """A request for what is already so is answered by a snapshot."""
        room = socket.need_room()
        if isinstance(request, requests.Rematch):
            await self._check_askers(player.id, room.state.need_table().seating)
        if not await room.ask(partial(_judge, player.id, request, room)):
            self._rooms.follow(socket, room)

    async def _check_askers(self, player: str, seating: Seating) -> None:
        await self._policy.joining.run(
            player, [seating.occupant(number).player for number in seating.rematch]
        )


def _judge(player: str, request: TableRequest, room: Room, state: MatchState, now: int) -> facts.Fact | None:
    """None when the table is already as asked."""
    table = need_part(state, player)
    seating, own = table.seating, table.seating.seats_of(player)
    if table.setup.slow and isinstance(request, requests.Rematch | requests.Pause | requests.SetAuto):
        raise Refusal("illegal_move", "A turn-a-day match has no pause, auto-play or rematch.")
    match request:
        case requests.Resume():
            _, seat = state.need_seat(player)
            on_auto = any(seating.occupant(number).auto for number in own)
            return facts.SetAuto(seat, False) if on_auto and not seating.over else None
        case requests.Rematch():
            _, seat = state.need_seat(player)
            if seat in seating.rematch:
                return None
            if state.agreed:
                raise Refusal("room_full", "The rematch was settled before you asked.")
            return facts.AskRematch(seat)
        case requests.Fill(level=level):
            check_host(table, player, or_away=room)
            if seating.status != "waiting":
                raise Refusal("room_full", "Every seat in this room is taken.")
            seats = bots(seating.seats.count(None), bot_level(table.setup.game, level), seating.seats)
            return facts.Sit(seats, hold=someone_is_away(room))
        case requests.Remove(seat=other):
            if other not in own or other == seating.seat_of(player):
                check_may_remove(table, player, other, room)
            if other == seating.seat_of(player):
                raise Refusal("illegal_move", "To give up your own seat, leave.")
            return facts.Leave(other, removed=True)
        case requests.Pause():
            check_stand_in(table, player, room)
            return None if seating.paused else facts.SetPaused(True)
        case requests.SetAuto(seat=other):
            check_host(table, player, or_away=room)
            if seating.occupant(other).auto or seating.occupant(other).bot:
                return None
            idle = other == table.position.seat and now - state.shown_at >= IDLE
            if other not in own and not idle and other not in room.audience.presence.away(seating):
                raise Refusal("illegal_move", "That player is connected, and has not kept you waiting long.")
            return facts.SetAuto(other, True)
        case _:
            return lobby.judge(player, request, room, state)
