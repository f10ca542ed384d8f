"""`dicehall backup` and `dicehall migrate`."""

import asyncio
import contextlib
import json
import signal
import sqlite3
import stat
import subprocess
import sys

import pytest

from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.live.address import open_store
from dicehall_server.storage.live.redis import keys
from tests.harness import Server, play_out, until
from tests.operations.commands import dicehall, refusal
from tests.operations.probes import ask_as, get
from tests.operations.redis_groups import Redis, ask, cluster
from tests.operations.tables import come_back, play, private_match, public_match, record


def rows(path, query):
    with contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        return database.execute(query).fetchall()


@pytest.fixture
async def filled(tmp_path):
    """An embedded store with about 4 MB of documents."""
    store = await open_store(str(path := tmp_path / "filled.db"), Clock())
    await asyncio.gather(*(store.swap(f"thing:{n}", None, b"x" * 4000, 2**42 + n) for n in range(1000)))
    await store.close()
    return path


async def test_a_backup_taken_during_play_is_a_store_that_plays_on(connect, tmp_path):
    copy = tmp_path / "copy.db"
    with Server() as server:
        players = await private_match(connect, server, server, turn_seconds=0)
        await play(*players)
        before, taking = (
            players[0].seq,
            asyncio.create_task(dicehall("backup", copy, "--store", server.store)),
        )
        while not taking.done() and players[0].seq < 100:
            await play(*players, decisions=1)
        assert (await taking).exit_code == 0, taking.result().output
        await play(*players)
        whole = await record(server, players[0].match)
    assert list(tmp_path.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600

    with Server(store=copy) as restored:
        part = await record(restored, players[0].match)
        assert before <= part["seq"] < whole["seq"]
        assert part["events"] == whole["events"][: len(part["events"])]
        await play(*await come_back(connect, restored, players))


async def test_backup_refuses_and_leaves_every_file_as_it_was(filled, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    (damaged := tmp_path / "damaged.db").write_bytes(filled.read_bytes()[:40_000] + bytes(4_000_000))
    new = tmp_path / "new.db"

    assert "already exists" in await refusal("backup", notes, "--store", filled)
    assert "not a Dicehall database" in await refusal("backup", new, "--store", notes)
    assert "no store at" in await refusal("backup", new, "--store", tmp_path / "absent.db")
    assert "damaged.db" in await refusal("backup", new, "--store", damaged)
    assert "No such file" in await refusal("backup", tmp_path / "absent" / "new.db", "--store", filled)
    assert "redis-cli" in await refusal("backup", new, "--store", "redis://127.0.0.1")
    assert "pg_dump" in await refusal("backup", new, "--database", "postgresql://127.0.0.1/x")
    assert notes.read_text() == "mine"
    assert not [*tmp_path.glob("*new.db*"), *tmp_path.glob("absent*")]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_an_interrupted_backup_leaves_nothing(filled, tmp_path, number):
    program = f"""
import os, signal
from dicehall_server.cli import main

# The tests may have been started with these ignored.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
os.fsync = lambda file: os.kill(os.getpid(), {number})
main()
"""
    (folder := tmp_path / "backups").mkdir()
    command = [sys.executable, "-c", program, "backup", folder / "copy.db", "--store", filled]
    assert subprocess.run(command, capture_output=True).returncode in (1, 128 + number)
    assert not list(folder.iterdir())


async def test_migrate_carries_everything_over_and_never_overwrites_later_play(connect, tmp_path):
    path = tmp_path / "old.db"
    with Redis() as redis, redis.client() as store:
        migrate = ("migrate", redis.url, "--store", path)
        with Server(
            "--turn-seconds", 600, "--keep-match-days", 400, "--rematch-seconds", 0, store=path
        ) as old:
            finished = await private_match(connect, old, old, "snakes", options={"overshoot": "win"})
            await play_out(*finished)
            await until(lambda: not rows(f"{path}-live", "SELECT id FROM matches"))
            history = ask_as(finished[0].token, old, "me/history")
            assert history["matches"]
            players, host = await public_match(connect, old, old), await connect(old)
            await play(*players)
            await host.ask("snapshot", "create", game="snakes", players=2)
            records = {each.match: await record(old, each.match) for each in (finished[0], players[0], host)}
            assert "Stop it first" in await refusal(*migrate)
        original = path.read_bytes()

        assert "Copied 3 matches" in (await dicehall(*migrate)).output
        assert path.read_bytes() == original
        documents = rows(f"{path}-live", "SELECT key, value, expires FROM documents")
        for key, value, expires in documents + rows(
            path, "SELECT 'player:' || id, document, expires FROM accounts"
        ):
            assert (store.get(keys.document(key)), store.pexpiretime(keys.document(key))) == (value, expires)
        for match, due in rows(f"{path}-live", "SELECT id, due FROM matches WHERE due IS NOT NULL"):
            assert store.zscore(keys.due(keys.partition(match)), match) == due
        ((match, shown_at),) = rows(path, "SELECT id, shown_at FROM archived_matches")
        assert store.pexpiretime(keys.log(match)) == shown_at + 400 * DAY

        with Server("--turn-seconds", 600, store=redis.url) as new:
            assert {match: await record(new, match) for match in records} == records
            assert ask_as(finished[0].token, new, "me/history") == history
            listed = json.loads((await get(new, "/api/matches"))[1])["matches"]
            assert [each["match"] for each in listed] == [players[0].match]
            assert (await (await connect(new)).ask("snapshot", "join", code=host.code))["match"] == host.match
            players = await come_back(connect, new, players)
            await play(*players)
            assert "already been copied" in (await dicehall(*migrate)).output
            assert (await record(new, players[0].match))["seq"] == players[0].seq


async def test_a_copy_that_redis_cuts_short_keeps_servers_off_until_it_is_run_again(filled):
    with Redis("--maxmemory", "3mb") as redis:
        result = await dicehall("migrate", redis.url, "--store", filled)
        assert result.exit_code == 1 and "run it again" in result.output
        with pytest.raises(CannotOpen, match="half a copy"):
            await open_store(redis.url, Clock())

        ask(redis, "CONFIG", "SET", "maxmemory", 0)
        assert "1,000 documents" in (await dicehall("migrate", redis.url, "--store", filled)).output
        assert len(ask(redis, "KEYS", keys.document("*"))) == 1000
        await (await open_store(redis.url, Clock())).close()


async def test_migrate_spreads_a_store_over_a_cluster(filled):
    async with cluster(shards=2) as (url, nodes):
        assert (await dicehall("migrate", url, "--store", filled)).exit_code == 0
        shares = [len(ask(node, "KEYS", keys.document("*"))) for node in nodes]
        assert sum(shares) == 1000 and all(shares)


async def test_migrate_refuses_a_redis_that_is_in_use(filled, tmp_path):
    with Redis() as redis:
        assert "Redis URL" in await refusal("migrate", tmp_path / "other.db", "--store", filled)
        assert "SQLite file" in await refusal("migrate", redis.url, "--store", redis.url)
        assert "no store at" in await refusal("migrate", redis.url, "--store", tmp_path / "absent.db")
        store = await open_store(redis.url, Clock())
        store.serve()
        await store.swap("thing:1", None, b"theirs", 2**42)
        await until(lambda: ask(redis, "EXISTS", keys.PROCESSES))
        assert "is using that Redis" in await refusal("migrate", redis.url, "--store", filled)
        await store.close()
        assert "already holds" in await refusal("migrate", redis.url, "--store", filled)
        assert ask(redis, "GET", keys.document("thing:1")) == b"theirs"
    assert "Cannot use Redis" in await refusal("migrate", redis.url, "--store", filled)
