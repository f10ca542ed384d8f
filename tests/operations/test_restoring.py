"""The manual's own steps for a backup and a restore bring everything back."""

import pytest

from tests.harness import Server
from tests.operations.manual import shell, steps
from tests.operations.redis_groups import Redis, ask
from tests.operations.tables import come_back, play, private_match, record, untimed
from tests.server.stored.restoring import check_whole
from tests.server.stored.restoring import restore as recorded


async def play_past_a_backup(connect, server, backup):
    players = await private_match(connect, server, server)
    await play(*players)
    saved = await record(server, players[0].match)
    await backup
    await play(*players)
    return players, saved


async def plays_on_from(connect, server, players, saved):
    assert await record(server, saved["match"]) == saved
    back = await come_back(connect, server, players)
    assert [each.id for each in back] == [each.id for each in players]
    await play(*back)


async def test_the_embedded_store_is_restored_in_place_after_a_crash(connect, tmp_path):
    backup, restore = steps("Backing up the embedded store")
    with untimed(tmp_path / "dicehall.db") as server:
        players, saved = await play_past_a_backup(connect, server, shell(backup, tmp_path))
        server.kill()
        await shell(restore, tmp_path)
        await plays_on_from(connect, server.start(), players, saved)


@pytest.mark.parametrize("machine", ["same", "new"])
async def test_redis_is_restored_with_aof_on_and_keeps_it_through_a_restart(connect, tmp_path, machine):
    backup, restore = steps("Backing up Redis")
    with Redis() as redis, untimed(redis.url) as server:
        players, saved = await play_past_a_backup(
            connect, server, shell(backup, tmp_path, REDIS_URL=redis.url)
        )
        server.stop()
        redis.stop()
        if machine == "new":
            await shell("rm -r appendonlydir", redis.folder)
        await shell(restore, tmp_path, REDIS_DIR=redis.folder)
        redis.start().kill()
        redis.start()
        await plays_on_from(connect, server.start(), players, saved)


async def test_redis_and_postgresql_are_restored_together(tmp_path, postgres_server, connect):
    backup, restore = map(
        "".join, zip(steps("Backing up Redis"), steps("Backing up PostgreSQL"), strict=True)
    )
    with Redis() as redis:
        store, expected = recorded("redis-1", tmp_path, redis.url)
        lost, new = postgres_server.new_database(), postgres_server.new_database()
        (move,) = steps("Moving to a database")
        await shell(move, tmp_path, REDIS_URL=store, DATABASE_URL=lost)
        await shell(backup, tmp_path, REDIS_URL=store, DATABASE_URL=lost)
        ask(redis, "FLUSHALL")
        redis.stop()
        await shell(restore, tmp_path, REDIS_DIR=redis.folder, DATABASE_URL=new)
        redis.start()
        with Server(store=store, database=new) as server:
            await check_whole(server, expected)
            await play(*[await connect(server, token=token) for token in expected["playing"]])
