"""What a seated player asks of the table, judged against the match's state."""

from functools import partial

from dicehall_engine import Refusal, facts
from dicehall_engine.table import Table
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.seating.bots import bot_level, bots
from dicehall_server.seating.roster import Player
from dicehall_server.wire import requests

IDLE = 30_000
"""Milliseconds on turn after which a player who is connected counts as absent all the same."""

TableRequest = (
    requests.Resume
    | requests.Rematch
    | requests.Fill
    | requests.Pause
    | requests.Unpause
    | requests.SetAuto
    | requests.Remove
)


class TableRequests:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms

    async def arrange(self, socket: Follower, player: Player, request: TableRequest) -> None:
        """A request for what is already so is answered by a snapshot."""
        room = socket.need_room()
        if not await room.ask(partial(_judge, player.id, request, room)):
            self._rooms.follow(socket, room)


def someone_is_away(room: Room) -> bool:
    return bool(room.audience.presence.away(room.state.need_table().seating))


def _judge(player: str, request: TableRequest, room: Room, state: MatchState, now: int) -> facts.Fact | None:
    """None when the table is already as asked."""
    table, seat = state.need_seat(player)
    seating = table.seating
    match request:
        case requests.Resume():
            return facts.SetAuto(seat, False) if seating.occupant(seat).auto and not seating.over else None
        case requests.Rematch():
            if seat in seating.rematch:
                return None
            if state.agreed:
                raise Refusal("room_full", "The rematch was settled before you asked.")
            return facts.AskRematch(seat)
        case requests.Fill(level=level):
            _check_host(table, seat, or_away=room)
            if seating.status != "waiting":
                raise Refusal("room_full", "Every seat in this room is taken.")
            seats = bots(seating.seats.count(None), bot_level(table.setup.game, level))
            return facts.Sit(seats, hold=someone_is_away(room))
        case requests.Remove(seat=other):
            _check_host(table, seat)
            if other == seat:
                raise Refusal("illegal_move", "To give up your own seat, leave.")
            return facts.Leave(other, removed=True)
        case requests.Pause():
            _check_host(table, seat)
            return None if seating.paused else facts.SetPaused(True)
        case requests.Unpause():
            _check_host(table, seat, or_away=room)
            return facts.SetPaused(False) if seating.paused else None
        case requests.SetAuto(seat=other):
            _check_host(table, seat, or_away=room)
            if seating.occupant(other).auto or seating.occupant(other).bot:
                return None
            idle = other == table.position.seat and now - state.shown_at >= IDLE
            if other != seat and not idle and other not in room.audience.presence.away(seating):
                raise Refusal("illegal_move", "That player is connected, and has not kept you waiting long.")
            return facts.SetAuto(other, True)


def _check_host(table: Table, seat: int, or_away: Room | None = None) -> None:
    """What would otherwise leave a table stuck, anyone may do while the host is away."""
    host = table.seating.host
    if host is None:
        raise Refusal("not_host", "A public match has no host.")
    if host != seat and not (or_away and host in or_away.audience.presence.away(table.seating)):
        raise Refusal("not_host", "Only the room's host can do that.")
