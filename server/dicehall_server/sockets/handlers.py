"""What each message does, apart from the rolls, moves and pings that a connection serves itself."""

import asyncio
import contextlib
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from dicehall_engine import Refusal
from dicehall_server.accounts.profiles import token_hash
from dicehall_server.matches.records import Keep
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState, not_seated
from dicehall_server.runtime.clock import now_ms
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import refuse
from dicehall_server.seating.roster import Player
from dicehall_server.sockets.decisions import TableRequest, arrange
from dicehall_server.wire import replies, requests

if TYPE_CHECKING:
    from dicehall_server.sockets.connection import Connection

EMOTE_SECONDS, EMOTE_BURST = 2, 3


async def handle(socket: "Connection", request: requests.Request) -> None:
    hall, player = socket.hall, socket.player
    if isinstance(request, requests.Hello):
        await _hello(socket, request)
        return
    assert player is not None
    async with player.lock:
        if socket.closed:
            return
        match request:
            case requests.Queue():
                _check_capacity(socket)
                hall.limits.abandoned.check(socket.address)
                await hall.queueing.queue(player, request)
            case requests.Unqueue():
                await _unqueue(socket, player)
            case requests.Create():
                _check_capacity(socket)
                hall.limits.rooms.check(socket.address)
                await hall.lobby.create(player, request, hall.settings.turn_seconds)
                hall.limits.rooms.count(socket.address)
            case requests.Join(code=code):
                await hall.lobby.join(player, socket, await hall.lobby.room_for(code, socket.address))
            case requests.Fill(level=level) if wait := (await hall.roster.catch_up(player)).wait:
                hall.limits.rooms.spend(socket.address)
                await hall.queueing.fill(player, wait, level)
            case requests.Watch():
                await _watch(socket, request)
            case requests.Unwatch():
                hall.rooms.unfollow(socket)
                socket.send(replies.Unwatched())
            case requests.Leave():
                await _leave(socket, player)
            case requests.Emote():
                _emote(socket, player, request)
            case _:
                assert isinstance(request, TableRequest)
                room = _followed(socket)
                if not await room.ask(partial(arrange, player.id, request, room)):
                    hall.rooms.follow(socket, room)


def depart(socket: "Connection") -> None:
    """A dropped socket changes only presence, and ends its player's ticket if it was the last."""
    hall, player, room = socket.hall, socket.player, socket.room
    hall.rooms.unfollow(socket)
    if player is None:
        return

    def keep(state: MatchState, now: int) -> Keep | None:
        """A waiting room's time runs from when its last player dropped."""
        due = state.status == "waiting" and now - state.active_at > hall.schedule.lobby // 100
        return Keep() if due and state.seat_of(player.id) is not None else None

    async def end_ticket() -> None:
        failed = False
        try:
            while True:
                with contextlib.suppress(Unavailable):
                    async with player.lock:
                        if (player.wait or failed) and not player.sockets:
                            await hall.queueing.let_go(player)
                    return
                failed = True
                await asyncio.sleep(1)
        finally:
            hall.roster.exit(player)

    del player.sockets[socket]
    hall.tasks.spawn(end_ticket())
    if room and room.state.status == "waiting":
        hall.tasks.spawn(room.ask(keep))


async def _hello(socket: "Connection", request: requests.Hello) -> None:
    hall = socket.hall
    if socket.player:
        raise Refusal("bad_message", "This connection has already said hello.")
    if request.protocol != requests.PROTOCOL:
        raise Refusal(
            "bad_protocol", f"This server speaks protocol {requests.PROTOCOL}, not {request.protocol}."
        )
    if request.token is None:
        hall.limits.guests.spend(socket.address)
        profile, token = await hall.profiles.new_guest(request.name)
    else:
        profile, token = await hall.profiles.sign_in(request.token), request.token

    player = hall.roster.enter(profile.id)
    try:
        async with player.lock:
            standing = await hall.roster.standing(player)
            if socket.closed:
                if standing.wait and not player.sockets:
                    await hall.queueing.let_go(player)
                return
            hall.roster.show(player, standing)
            socket.player, socket.player_id = player, player.id
            player.sockets[socket] = token_hash(token)
            if socket.hello_timer:
                socket.hello_timer.cancel()
                socket.hello_timer = None
            room = standing.room if standing.playing else None
            identity = replies.Identity(profile.id, profile.name, profile.look)
            wanted = standing.wait.wanted if standing.wait else None
            socket.send(replies.Welcome(identity, token, now_ms(), room.id if room else None, wanted))
            socket.claim = standing.claim.id if standing.claim else ""
            if room:
                hall.rooms.follow(socket, room)
            elif wanted and player.told_waiting:
                socket.send(replies.Queued(player.told_waiting, wanted.players, wanted.game, wanted.options))
    finally:
        if socket.player is None:
            hall.roster.exit(player)


async def _unqueue(socket: "Connection", player: Player) -> None:
    shown, was_waiting = socket.claim, player.wait is not None
    standing = await socket.hall.queueing.unqueue(player)
    if standing.room and standing.playing:
        if socket.claim == shown:
            socket.hall.rooms.follow(socket, standing.room)
    elif not standing.wait and not was_waiting:
        socket.send(replies.Unqueued())


async def _watch(socket: "Connection", request: requests.Watch) -> None:
    hall = socket.hall
    if request.match is not None and request.code is None:
        room = await hall.rooms.find(request.match)
    elif request.code is not None and request.match is None:
        room = await hall.lobby.room_for(request.code, socket.address)
    else:
        raise Refusal("bad_message", "A watch message has one of the fields `match` and `code`.")
    watching = room.state.seat_of(socket.player_id) is None
    if watching and socket.room is not room and room.audience.watchers >= hall.settings.max_watchers:
        refuse("watchers", socket.address, "This match has as many watchers as it can take.")
    hall.rooms.follow(socket, room)


async def _leave(socket: "Connection", player: Player) -> None:
    """On a socket that only watches, this ends the watching, and no seat elsewhere."""
    hall = socket.hall
    room = socket.room
    if room and room.state.seat_of(player.id) is None:
        hall.rooms.unfollow(socket)
        socket.send(replies.Left(room.id, "left"))
        return
    room = room or (await hall.roster.catch_up(player)).room
    if room is None:
        raise Refusal("not_seated", "You have no seat to leave.")
    following = socket.room is room
    if not await hall.lobby.leave(player.id, room, unless_agreed=True):
        # The seat to leave may be one in a rematch that this socket has not been shown yet.
        if room.state.need_table().seating.next_match is None:
            await hall.rematches.complete(room)
        shown = socket.claim
        standing = await hall.roster.catch_up(player)
        if standing.room and socket.claim != shown:
            room = standing.room
        following = socket.room is room
        await hall.lobby.leave(player.id, room)
    table = room.state.need_table()
    if room.state.status == "playing" and not table.setup.private and not table.seating.humans:
        # The server plays it to the end, while its players are free to start another.
        hall.limits.abandoned.count(socket.address)
    if not following:
        socket.send(replies.Left(room.id, "left"))


def _emote(socket: "Connection", player: Player, request: requests.Emote) -> None:
    room = _followed(socket)
    _, seat = room.state.need_seat(player.id)
    now = monotonic()
    debt = max(player.emote_debt, now) + EMOTE_SECONDS
    if debt - now > EMOTE_SECONDS * EMOTE_BURST + 0.001:
        refuse("emotes", socket.address, "That is a lot of emotes. Wait a moment.")
    player.emote_debt = debt
    socket.hall.rooms.relay(room, replies.encode(replies.Emote(room.id, seat, request.emote)))


def _followed(socket: "Connection") -> Room:
    if socket.room is None:
        raise not_seated()
    return socket.room


def _check_capacity(socket: "Connection") -> None:
    if len(socket.hall.rooms) >= socket.hall.settings.max_rooms:
        refuse("rooms", socket.address, "This server has as many matches as it can take. Try again soon.")
