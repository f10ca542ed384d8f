"""Redis as hosting companies give it: one address in front of a failover, narrow users, shared URLs."""

import asyncio
import contextlib

import pytest

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.live.address import open_store
from dicehall_server.storage.live.redis import keys
from tests.harness import free_port, until
from tests.operations.commands import dicehall
from tests.operations.probes import ready, unready
from tests.operations.redis_groups import AT_ONCE, Redis, ask
from tests.operations.tables import play, private_match, untimed


class OneAddress:
    """New connections go to `target`, and old ones stay where they are."""

    def __init__(self, target):
        self.target, self.port = target, free_port()

    async def accept(self, reader, writer):
        back, forth = await asyncio.open_connection("127.0.0.1", self.target.port)
        await asyncio.gather(self._pipe(reader, forth), self._pipe(back, writer))

    async def _pipe(self, reader, writer):
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while data := await reader.read(65536):
                writer.write(data)


async def test_play_follows_a_failover_behind_one_address(connect):
    with Redis(*AT_ONCE) as old, Redis(*AT_ONCE, "--replicaof", "127.0.0.1", old.port) as new:
        front = OneAddress(old)
        one, two = (untimed(f"redis://127.0.0.1:{front.port}") for _ in range(2))
        async with (
            await asyncio.start_server(front.accept, "127.0.0.1", front.port),
            contextlib.AsyncExitStack() as up,
        ):
            for server in (one, two):
                await asyncio.to_thread(server.start)
                up.push_async_callback(asyncio.to_thread, server.__exit__, None)
            players = await private_match(connect, one, two)
            await play(*players)
            log, channel = keys.log(players[0].match), keys.channel(players[0].match, 0)
            await until(lambda: ask(new, "LLEN", log) == ask(old, "LLEN", log))
            ask(new, "REPLICAOF", "NO", "ONE")
            ask(old, "REPLICAOF", "127.0.0.1", new.port)
            await until(lambda: unready(one))
            front.target = new

            await until(lambda: ready(one))
            await until(lambda: ask(new, "PUBSUB", "SHARDNUMSUB", channel)[1] == 2)
            await play(*players)


async def warnings(url):
    store = await open_store(url, Clock())
    try:
        await store.swap("k", None, b"\xff", 2**42)
        assert await store.get("k") == b"\xff"
        return await store.warnings()
    finally:
        await store.close()


async def test_a_user_without_channels_is_told_the_rule_that_helps():
    with Redis() as redis:
        ask(redis, "ACL", "SETUSER", "hall", "on", ">secret", "~dicehall:*", "+@all")
        url = redis.url.replace("//", "//hall:secret@")
        (warning,) = await warnings(url)
        ask(redis, "ACL", "SETUSER", "hall", *warning.split("`")[1].split())
        assert await warnings(url) == []


async def test_options_for_other_programs_are_ignored_and_senseless_ones_refused(redis_server):
    url = redis_server.new_database()
    assert await warnings(f"{url}?decode_responses=True&encoding=utf-16&max_connections=9") == []
    for option in ("credential_provider", "redis_connect_func", "parser_class", "colour"):
        with pytest.raises(CannotOpen):
            await open_store(f"{url}?{option}=x", Clock())


async def test_reading_reports_is_not_taken_for_a_lost_server():
    with Redis() as redis:
        assert (await dicehall("reports", "--store", redis.url)).exit_code == 0
        assert not ask(redis, "EXISTS", keys.PROCESSES)
