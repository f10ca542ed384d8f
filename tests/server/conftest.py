"""Every test here runs on both stores. On Redis and PostgreSQL, `a` and `b` are two processes."""

import contextlib
from dataclasses import dataclass

import httpx
import pytest

from tests.harness import MovedClock, Server, until

USUAL = ("--bot-delay", 0, "--exempt-address", "127.0.0.1")


@dataclass
class Site:
    a: Server
    b: Server

    def __getitem__(self, index):
        return (self.a, self.b)[index % 2]

    @property
    def clock(self):
        return self.a.clock

    async def get(self, path, **params):
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as client:
            return await client.get(self.b.url + path, params=params)

    async def get_as(self, player, path, method="GET"):
        headers = {"Authorization": f"Bearer {player.token}"}
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as client:
            return await client.request(method, self.b.url + path, headers=headers)

    async def queues(self):
        return (await self.get("/api/queues")).json()["queues"]


@contextlib.contextmanager
def running(request, *flags, clock=None):
    if request.param == "embedded":
        with Server(*flags, clock=clock) as server:
            yield Site(server, server)
        return
    store = request.getfixturevalue("redis_server").new_database()
    shared = {"store": store, "database": request.getfixturevalue("postgres_server").new_database()}
    # One for each socket path.
    with (
        Server(*flags, **shared, clock=clock) as a,
        Server(*flags, "--sockets", "asgi", **shared, clock=clock) as b,
    ):
        yield Site(a, b)


@pytest.fixture(scope="module", params=["embedded", "redis"])
def site(request):
    """No timer runs out here."""
    with running(request, *USUAL, "--turn-seconds", 300) as site:
        yield site


@pytest.fixture(scope="module", params=["embedded", "redis"])
def timed(request):
    """Every duration is the default, and tests move `timed.clock`."""
    with running(request, *USUAL, clock=MovedClock()) as site:
        yield site


@pytest.fixture
async def empty_queues(site):
    async def empty():
        return not await site.queues()

    await until(empty)
