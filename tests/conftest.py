import os
from functools import cache

import httpx
import pytest

from tests.harness import MovedClock, Player, PostgresServer, RedisServer, described

# Before numpy is imported: its threads only spin on matrices as small as ours.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def traffic_is_as_described(monkeypatch):
    send, send_async = httpx.Client.send, httpx.AsyncClient.send

    async def checked_async(*args, **options):
        return described.checked(await send_async(*args, **options))

    monkeypatch.setattr(
        httpx.Client, "send", lambda *args, **options: described.checked(send(*args, **options))
    )
    monkeypatch.setattr(httpx.AsyncClient, "send", checked_async)
    monkeypatch.setattr(Player, "checks", [described.check_message])


@pytest.fixture(scope="session", autouse=True)
def certificates_are_read_once():
    """Each httpx client would read them all, which takes longer than most requests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("httpx._transports.default.create_ssl_context", cache(httpx.create_ssl_context))
        yield


@pytest.fixture(scope="session")
def redis_server():
    """Shared, so take a `new_database()`. A test that harms Redis starts its own."""
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server():
    """Shared, like `redis_server`."""
    with PostgresServer() as server:
        yield server


@pytest.fixture
def clock():
    return MovedClock()


@pytest.fixture
async def connect():
    """`Player.connect`, for sockets that are closed when the test ends."""
    players = []

    async def connect(*args, **options):
        players.append(player := await Player.connect(*args, **options))
        return player

    yield connect
    for player in players:
        await player.close()
