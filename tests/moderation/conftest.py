"""One site for all these tests: the embedded store, then two processes on Redis and PostgreSQL."""

import asyncio
import contextlib
import json

import httpx
import pytest
from click.testing import CliRunner

from dicehall_server.cli import main
from tests.harness import MovedClock, Player, Server


class Site:
    def __init__(self, a, b, http):
        self.a, self.b, self.clock, self._http = a, b, a.clock, http
        self.staff_token = None

    async def call(self, token, method, path, body=None, server=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{(server or self.b).url}/api/{path}"
        return await asyncio.to_thread(self._http.request, method, url, json=body, headers=headers)

    async def ok(self, token, method, path, body=None):
        response = await self.call(token, method, path, body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def staff(self, method, path, body=None):
        if self.staff_token is None:
            member = await Player.connect(self.a, name="Morgan")
            await member.close()
            await self.ok(member.token, "POST", "me/staff", {"key": await self.staff_key()})
            self.staff_token = member.token
        return await self.ok(self.staff_token, method, f"staff/{path}", body)

    async def staff_key(self, *player):
        return (await self.admin("grant", *player))["link"].partition("?key=")[2]

    async def command(self, *words):
        """`dicehall admin`, in this process, which saves starting Python for each."""
        where = ["--store", self.a.store, *(["--database", self.a.database] if self.a.database else [])]
        words = ["admin", words[0], *where, *map(str, words[1:])]
        return await asyncio.to_thread(
            CliRunner().invoke, main, words, obj=self.clock, catch_exceptions=False
        )

    async def admin(self, name, *words):
        return json.loads((await self.command(name, "--json", *words)).stdout)

    async def public_match(self, *players):
        for player in players:
            player.state = None
            await player.ask("queued", "queue", game="snakes", players=len(players))
        for player in players:
            await player.until(lambda player=player: player.status == "playing")
        assert len({player.match for player in players}) == 1
        return players[0].match


@pytest.fixture(scope="module", params=["embedded", "redis"])
def site(request):
    clock, shared = MovedClock(), {}
    if request.param == "redis":
        shared["store"] = request.getfixturevalue("redis_server").new_database()
        shared["database"] = request.getfixturevalue("postgres_server").new_database()
    with contextlib.ExitStack() as running:
        a = running.enter_context(Server("--bot-delay", 0, clock=clock, **shared))
        b = (
            running.enter_context(Server("--bot-delay", 0, "--sockets", "asgi", clock=clock, **shared))
            if shared
            else a
        )
        limits = httpx.Limits(max_keepalive_connections=0)
        yield Site(a, b, running.enter_context(httpx.Client(trust_env=False, timeout=30, limits=limits)))
