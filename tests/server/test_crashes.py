"""One process is killed and started again on the same store."""

import asyncio
import time
from pathlib import Path

import httpx
import pytest

from tests.harness import Server, play_out, until
from tests.server.tables import QUICK, private_table


@pytest.fixture(params=["embedded", "redis"])
def store(request):
    return request.getfixturevalue("redis_server").new_database() if request.param == "redis" else None


async def test_every_roll_that_anyone_saw_survives_a_kill_and_no_seed_repeats(store, connect):
    with Server("--exempt-address", "127.0.0.1", store=store) as server:
        site = [server] * 2
        tables = [await private_table(site, connect, "ludo") for _ in range(8)]
        commitments = [table[0].state["commitment"] for table in tables]
        for _ in range(2):
            target = tables[0][0].seq + 20
            playing = [asyncio.create_task(person.play()) for table in tables for person in table]
            await tables[0][0].until(lambda first=tables[0][0], target=target: first.seq >= target)
            server.kill()
            await asyncio.gather(*playing, return_exceptions=True)
            await asyncio.to_thread(server.start)

            for person in (person for table in tables for person in table):
                record = httpx.get(f"{server.url}/api/matches/{person.match}", verify=False).json()
                stored = iter(record["events"])
                assert record["seq"] >= person.seq
                assert person.events("rolled")
                assert all(event in stored for update in person.all("update") for event in update["events"])
            tables = [[await connect(server, token=person.token) for person in table] for table in tables]
            fresh = await private_table(site, connect, options=QUICK)
            commitments.append(fresh[0].state["commitment"])

        await play_out(*tables[0])
        assert len(set(commitments)) == 10


async def test_after_a_restart_a_bot_plays_on_and_an_idle_human_gets_a_full_turn(store, connect):
    with Server("--turn-seconds", 3, "--bot-delay", 1, store=store) as server:
        idler, _ = await private_table([server] * 2, connect)
        lone = await connect(server)
        await lone.ask("snapshot", "create", game="snakes", players=2, turn_seconds=0)
        await lone.ask("update", "fill")
        await lone.act()
        server.kill()
        killed_at = time.time()
        await asyncio.to_thread(server.start)

        # Nobody is connected, so it is the sweep that finds the bot's turn.
        def bot_has_rolled():
            return httpx.get(f"{server.url}/api/matches/{lone.match}", verify=False).json()["seq"] > lone.seq

        returned = await connect(server, token=idler.token)
        await until(bot_has_rolled)
        await returned.until(lambda: returned.turn["deadline"] != idler.turn["deadline"])
        assert returned.turn["id"] == 1
        assert returned.turn["deadline"] > (killed_at + 3) * 1000
        await returned.until(lambda: returned.events("timed_out"))


async def test_tokens_are_stored_only_as_hashes(store, connect, redis_server):
    with Server(store=store) as server:
        player = await connect(server, name="Findable")
        server.stop()
        if store:
            client = redis_server.client(store.rpartition("/")[2])
            kept = b"".join(client.get(key) for key in client.scan_iter("dicehall:doc:*"))
        else:
            kept = Path(server.store).read_bytes()
    assert b"Findable" in kept
    assert player.token.partition(".")[2].encode() not in kept
