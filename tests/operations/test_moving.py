"""`dicehall migrate --database`, and the servers that refuse to start without it."""

import pytest

from dicehall_server.accounts.conversion import LastingData
from dicehall_server.storage.database import copying
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.redis.client import Client
from tests.harness import Server, until
from tests.operations.commands import dicehall, refusal, start_refusal
from tests.operations.probes import ask_as
from tests.operations.redis_groups import Redis, ask
from tests.server.stored.restoring import check_whole, restore

COMMAND = "dicehall migrate --store"


@pytest.fixture(params=["sqlite-1", "redis-1"])
def old(request, tmp_path, redis_server):
    return restore(request.param, tmp_path, redis_server.new_database())


def migrate(store, database):
    return "migrate", "--store", store, "--database", database


async def test_no_server_starts_that_would_ignore_accounts(old, postgres_server):
    (store, expected), database, another = old, *(postgres_server.new_database() for _ in range(2))
    assert COMMAND in await start_refusal(store=store, database=database)
    with Server(store=store) as server:
        await check_whole(server, expected)
        assert "Stop it first" in await refusal(*migrate(store, database))
        server.kill()
    assert COMMAND in await start_refusal(store=store, database=database)

    assert (await dicehall(*migrate(store, database))).exit_code == 0
    assert "none was given" in await start_refusal(store=store)
    assert "none was given" in await refusal("reports", "--store", store)
    assert "another one" in await start_refusal(store=store, database=another)
    assert "another one" in await refusal(*migrate(store, another))
    with Server(store=store, database=database) as server:
        await check_whole(server, expected)
    assert "Nothing was changed" in (await dicehall(*migrate(store, database))).output


async def test_an_empty_redis_is_not_taken_from_under_a_server_with_no_database(tmp_path, redis_server):
    store, database = redis_server.new_database(), tmp_path / "lasting.db"
    with Server(store=store):
        assert "no --database. Stop that one first" in await start_refusal(store=store, database=database)
    with Server(store=store, database=database):
        assert "none was given" in await start_refusal(store=store)


async def test_a_move_that_stops_at_any_step_keeps_servers_off_and_is_taken_again(
    old, postgres_server, monkeypatch
):
    (store, expected), database = old, postgres_server.new_database()
    on_redis = str(store).startswith("redis")
    call, advance, allowed = Client.call, copying._advance_sequence, []

    def step():
        if not allowed:
            raise OSError("the plug was pulled")
        allowed.pop()

    async def deleting(client, key, name, *values):
        if name == "UNLINK":
            step()
        return await call(client, key, name, *values)

    monkeypatch.setattr(Client, "call", deleting)
    monkeypatch.setattr(copying, "_advance_sequence", lambda *arguments: step() or advance(*arguments))
    for steps in range(100):
        allowed[:] = range(min(steps, 2) if on_redis else steps)
        result = await dicehall(*migrate(store, database))
        if not result.exit_code:
            break
        assert "run it again" in result.output
        assert "half moved" in await start_refusal(store=store, database=database if steps % 2 else None)
    assert steps > 3
    with Server(store=store, database=database) as server:
        await check_whole(server, expected)


async def test_redis_keeps_only_what_is_live_and_may_then_be_emptied(tmp_path):
    database = tmp_path / "lasting.db"
    with Redis() as redis:
        store, expected = restore("redis-1", tmp_path, redis.url)
        await dicehall(*migrate(store, database))
        assert {key.split(b":")[2] for key in ask(redis, "KEYS", keys.document("*"))} <= {
            b"code",
            b"seat",
            b"quota",
            b"challenge",
        }
        assert len(ask(redis, "KEYS", keys.EVERY_LOG)) == 2
        assert ask(redis, "GET", keys.FORMAT_KEY) == b"2", "The first release refuses any but 1"

        ask(redis, "FLUSHALL")
        with Server(store=store, database=database) as server:
            assert ask_as(expected["token"], server, "me")["id"] == expected["me"]["id"]
            ask(redis, "FLUSHALL")
            await until(lambda: ask(redis, "GET", keys.OWNER))
            assert "none was given" in await start_refusal(store=store)
            copied = await dicehall("backup", tmp_path / "copy.db", "--store", store, "--database", database)
            assert "Redis" in copied.output
        with Server(store=store, database=tmp_path / "copy.db") as server:
            assert ask_as(expected["token"], server, "me/history")["matches"]


@pytest.mark.parametrize("with_database", [False, True])
async def test_an_upgraded_file_goes_to_redis_whole(tmp_path, redis_server, postgres_server, with_database):
    store, expected = restore("sqlite-1", tmp_path)
    with Server(store=store) as server:
        server.kill()
    url, database = redis_server.new_database(), postgres_server.new_database() if with_database else ""
    result = await dicehall(*migrate(store, database), url)
    assert result.exit_code == 0 and "Warning" not in result.output
    assert "already been copied" in (await dicehall(*migrate(store, database), url)).output
    with Server(store=url, database=database) as server:
        await check_whole(server, expected)


async def test_tables_that_redis_cannot_hold_are_named(tmp_path, redis_server, monkeypatch):
    store, _ = restore("sqlite-2", tmp_path)
    monkeypatch.setattr(LastingData, "tables", LastingData.tables - {"totals"})
    result = await dicehall("migrate", redis_server.new_database(), "--store", store)
    assert "stay in the file: totals" in result.output


async def test_a_file_is_not_poured_into_a_database_in_use(tmp_path, redis_server):
    database = tmp_path / "lasting.db"
    await dicehall(*migrate(restore("redis-1", tmp_path, redis_server.new_database())[0], database))
    store, _ = restore("sqlite-1", tmp_path)
    before = store.read_bytes()
    assert "Use an empty one" in await refusal(*migrate(store, database))
    assert store.read_bytes() == before
    assert (await dicehall(*migrate(store, store))).exit_code == 2
