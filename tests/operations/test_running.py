"""Workers, metrics, logs, stopping, retention and running out of room."""

import asyncio
import json
import os
import resource
import signal
from pathlib import Path

import pytest

from dicehall_server.runtime.clock import Clock, system_time
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.address import open_store
from tests.harness import FreshServer, Server, play_out, until
from tests.operations.probes import get, ready, scrape, unready
from tests.operations.redis_groups import Redis, ask
from tests.operations.tables import attempt, come_back, play, private_match, public_match, record, untimed

linux_only = pytest.mark.skipif(not Path("/proc/self").exists(), reason="uses /proc and prlimit")


def workers(server):
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    return [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


async def shows(server, **expected):
    async def agrees():
        found = await scrape(server)
        return all(found.get(f"dicehall_{name}") == value for name, value in expected.items())

    await until(agrees)


@linux_only
async def test_workers_share_a_port_add_up_their_metrics_and_outlive_each_other(connect):
    with Redis() as redis, FreshServer("--workers", 2, "--turn-seconds", 0, store=redis.url) as server:
        players = []
        for stopped in workers(server):
            os.kill(stopped, signal.SIGSTOP)
            players.append(await connect(server))
            os.kill(stopped, signal.SIGCONT)
        for player in players:
            await player.send("queue", game="ludo", players=2)
        await until(lambda: all(player.state for player in players))
        await play(*players, decisions=10)
        await shows(server, sockets=2, rooms=2, matches=1, move_seconds_count=10, queue_wait_seconds_count=2)

        redis.kill()
        os.kill(workers(server)[0], signal.SIGKILL)
        await until(lambda: "Cannot use Redis" in server.output, 90)
        redis.start()
        await shows(server, sockets=1, matches_opened_total=1, move_seconds_count=10)
        assert not players[0].socket.close_code

        orphans = workers(server)
        server.kill()
        assert await players[0].closed() == 1012
        await until(lambda: not any(Path(f"/proc/{pid}/cwd").exists() for pid in orphans), 60)


async def test_sigterm_tells_players_to_come_back_and_loses_nothing(connect):
    with untimed() as server:
        players = await private_match(connect, server, server)
        await play(*players)
        (await connect(server)).socket.transport.pause_reading()

        assert server.stop() == 0
        assert [await player.closed() for player in players] == [1012, 1012]
        assert not Path(f"{server.store}-wal").exists()
        server.start()
        assert (await come_back(connect, server, players))[0].state == players[0].state


async def test_stopping_ends_work_that_fails_at_the_moment_it_is_cancelled():
    async def connection():
        try:
            opened.set()
            await asyncio.Event().wait()
        finally:
            if not failures:
                raise OSError

    async def keep_connected():
        while True:
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(connection())
            except* OSError as failure:
                failures.append(failure)

    tasks, opened, failures = Tasks(), asyncio.Event(), []
    tasks.spawn(keep_connected())
    await opened.wait()
    async with asyncio.timeout(30) as patience:
        await tasks.stop()
    assert failures and not patience.expired()


async def test_json_logs_are_json_and_hold_no_secret(connect):
    flags = ("--log-format", "json", "--log-level", "debug", "--turn-seconds", 0.2, "--bot-delay", 0)
    with (
        Redis("--requirepass", "s3cret", "--maxmemory-policy", "allkeys-lru") as redis,
        Server(*flags, store=redis.url.replace("//", "//:s3cret@")) as server,
    ):
        host, guest = await private_match(connect, server, server, "snakes")
        await host.until(lambda: host.status == "finished")
        await shows(server, timeouts_total=2, matches_finished_total=1)
        await get(server, f"/api/rooms/{host.code}")
        redis.kill()
        await until(lambda: unready(server))
        await host.hear("outage")
        assert server.stop() == 0
        output = server.output

    lines = [json.loads(line) for line in output.splitlines()]
    assert all(line.keys() >= {"time", "level", "message"} for line in lines)
    assert "may evict" in output and "The store does not answer" in output
    for secret in ("s3cret", host.token, guest.token, host.code, host.match, host.state["seed"]):
        assert secret not in output


async def test_redis_is_warned_about_only_when_it_could_lose_data():
    with Redis() as redis:
        store = await open_store(redis.url, Clock())
        assert await store.warnings() == []
        ask(redis, "CONFIG", "SET", "appendonly", "no", "maxmemory-policy", "volatile-lru")
        journal, eviction = await store.warnings()
        await store.close()
    assert "appendonly yes" in journal and "noeviction" in eviction


@pytest.mark.parametrize("kind", ["embedded", "redis"])
async def test_finished_matches_and_idle_guests_are_forgotten_on_time(connect, redis_server, kind):
    flags = ("--keep-match-days", 0.00001, "--keep-guest-days", 0.0001, "--rematch-seconds", 0)
    with Server(*flags, store=redis_server.new_database() if kind == "redis" else None) as server:
        unfinished = await private_match(connect, server, server, turn_seconds=0)
        players = await private_match(connect, server, server, "snakes", options={"overshoot": "win"})
        await play_out(*players)
        match, closed_at = players[0].match, system_time()
        for player in players:
            await player.close()

        async def gone(path):
            return (await get(server, path))[0] == 404

        await until(lambda: gone(f"/api/matches/{match}"))
        # Asking would count as a visit, so the guest is asked about only once.
        await until(lambda: system_time() > closed_at + 10_000)
        visitor = await connect(server, hello=False)
        assert await visitor.refusal("hello", protocol=1, token=players[0].token) == "bad_token"
        assert (await record(server, unfinished[0].match))["state"]["status"] == "playing"


async def test_a_full_redis_refuses_rolls_and_play_resumes_when_there_is_room(connect):
    with Redis() as redis, untimed(redis.url) as server:
        players = await public_match(connect, server, server)
        await play(*players)
        seq = players[0].seq
        ask(redis, "CONFIG", "SET", "maxmemory", 1)

        assert await attempt(*players) == "unavailable"
        assert await (await connect(server, hello=False)).refusal("hello", protocol=1) == "unavailable"
        await players[1].hear("outage", active=True)
        assert await unready(server)
        assert (await come_back(connect, server, players))[0].seq == seq
        assert "maxmemory" in server.output

        ask(redis, "CONFIG", "SET", "maxmemory", 0)
        await play(*players)
        await until(lambda: ready(server))


@linux_only
async def test_a_full_disk_refuses_rolls_and_play_resumes_when_there_is_room(connect):
    with untimed() as server:
        players = await public_match(connect, server, server)
        await play(*players)
        seq = players[0].seq
        # No file may now be written past its first 2 KiB, which leaves room for the log alone.
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (2048, usual[1]))

        assert await attempt(*players) == "unavailable"
        await players[1].hear("outage", active=True)
        assert await unready(server)
        assert (await come_back(connect, server, players))[0].seq == seq
        assert "The store failed" in server.output

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
        await until(lambda: ready(server))
        await play(*players)
        server.kill()
        server.start()
        assert (await record(server, players[0].match))["state"] == players[0].state
