"""Presence and messages between processes, each of which is a roster with its own connection to Redis."""

import contextlib

import pytest

from dicehall_server.matches.follower import Follower
from dicehall_server.notifications import kinds
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.settings import Settings
from dicehall_server.wire import requests
from dicehall_server.wiring.adapters import build_api
from dicehall_server.wiring.core import AccountParts, MatchParts, SeatingParts, foundation
from dicehall_server.wiring.notifications import NotificationParts
from tests.harness import Server, until


class Link(list):
    send = list.append


@pytest.fixture
async def two(redis_server):
    """A server, and a second process whose parts the test can call."""
    store = redis_server.new_database()
    with Server(store=store) as server:
        async with foundation(Settings(store=store), Clock()) as base:
            matches = MatchParts(base)
            accounts = AccountParts(base, matches)
            seating = SeatingParts(base, matches, accounts)
            api = build_api(base, matches, accounts, seating)
            yield server, seating.sessions, NotificationParts(base, accounts, seating, api, {})


@contextlib.asynccontextmanager
async def signed_in(sessions, token):
    socket = Follower(Link(), Address("127.0.0.1", True))
    player = await sessions.begin(socket, requests.Hello(1, token))
    yield socket
    sessions.end(socket, player)


async def becomes(read, wanted):
    async def holds():
        return await read() == wanted

    await until(holds)


async def test_presence_and_notifications_cross_processes_and_a_crash_clears_presence(two, connect):
    server, sessions, parts = two
    online = parts.online
    ann, bo = await connect(server), await connect(server)
    await becomes(online.count, 2)
    assert await online.among([ann.id, "nobody", bo.id]) == [ann.id, bo.id]

    await ann.send("visibility", visible=False)
    await becomes(lambda: online.looking(ann.id), False)
    assert await online.has(ann.id) and await online.looking(bo.id)

    async with signed_in(sessions, ann.token) as tab, signed_in(sessions, None):
        assert await online.looking(ann.id)
        parts.notifier.notify(ann.id, kinds.YOUR_TURN, "/match/m", game="ludo")
        assert (await ann.hear("notification"))["text"]["es"] == "Es tu turno en Ludo."
        assert b"your_turn" in tab.link[-1] and not bo.all("notification")
        await becomes(online.count, 3)

    await bo.close()
    await becomes(online.count, 1)
    server.kill()
    await becomes(online.count, 0)
    assert not await online.has(ann.id)
