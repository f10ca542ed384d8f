import pytest

from dicehall_server.runtime.clock import system_time
from dicehall_server.storage.live.redis import keys
from tests.faults import alterations
from tests.faults.checker import check, stored_logs
from tests.faults.crowd import Crowd
from tests.faults.proxy import Nginx
from tests.faults.suite import fleet, wind_down
from tests.harness import Server, play_out, until
from tests.operations.probes import get, ready, scrape, unready
from tests.operations.redis_groups import WRITING_FIRST, Redis, ask, promoted, sentinel_group
from tests.operations.tables import come_back, in_step, play, private_match, public_match, record


@pytest.fixture
def redis():
    with Redis(*WRITING_FIRST) as server:
        yield server


async def test_an_idle_lobby_outlives_a_proxys_idle_limit_under_a_path_prefix(connect):
    with (
        Server("--ping-seconds", 4) as pinging,
        Server("--ping-seconds", 600) as quiet,
        Nginx([pinging], "/games", idle_seconds=10) as proxy,
        Nginx([quiet], "/games", idle_seconds=11) as control,
    ):
        host = await connect(proxy, origin=proxy.url.removesuffix("/games"))
        await host.ask("snapshot", "create", game="snakes", players=2)
        assert await (await connect(control)).closed() == 1006

        assert (await get(proxy, f"/api/rooms/{host.code}"))[0] == 200
        assert (await get(proxy, "/metrics"))[0] == 404
        await (await connect(proxy)).ask("snapshot", "join", code=host.code)
        await host.until(lambda: host.status == "playing")


async def test_the_proxy_keeps_a_table_on_one_server_for_as_long_as_that_is_up(connect, redis):
    with (
        Server("--steer", "on", store=redis.url) as one,
        Server(store=redis.url) as two,
        Nginx([one, two]) as proxy,
    ):

        async def places(query):
            """Only the first server asks to be steered, which tells the two apart."""
            return {"steer" in (await connect(proxy.ws_url + query)).welcome for _ in range(4)}

        assert await places("") == {True, False}
        tables = {f"?table={number}": await places(f"?table={number}") for number in range(24)}
        assert set(map(frozenset, tables.values())) == {frozenset([True]), frozenset([False])}
        one.kill()
        assert await places(next(query for query, found in tables.items() if True in found)) == {False}


async def test_a_process_that_wakes_while_making_a_match_makes_no_second_one(connect, redis):
    with (
        Server(store=redis.url, alteration=alterations.pause_holding_claims) as sleeper,
        Server(store=redis.url) as other,
    ):
        players = [await connect(sleeper), await connect(sleeper)]
        second_tabs = await come_back(connect, other, players)
        other.pause()
        for player in players:
            await player.send("queue", game="snakes", players=2)
        await until(lambda: alterations.STRUCK in sleeper.output)
        other.resume()
        for tab in second_tabs:
            await tab.send("queue", game="snakes", players=2)
        await until(lambda: all(tab.status == "playing" for tab in second_tabs))
        sleeper.resume()
        await in_step(*second_tabs, *players)
        await play_out(*players)

        everyone = players + second_tabs
        assert len({snapshot["match"] for each in everyone for snapshot in each.all("snapshot")}) == 1
        with redis.client() as store:
            assert sum(b'"opening"' in entry for _, log in stored_logs(store) for entry in log) == 1


async def test_a_process_that_wakes_while_firing_a_timer_rolls_no_second_die(connect, redis):
    flags = ("--turn-seconds", 1, "--bot-delay", 600)
    with Server(*flags, store=redis.url, alteration=alterations.pause_firing_a_timer) as sleeper:
        players = await public_match(connect, sleeper, sleeper)
        await until(lambda: alterations.STRUCK in sleeper.output)
        with Server(*flags, store=redis.url) as other:
            tabs = await come_back(connect, other, players)
            await play(*tabs, decisions=1)
            sleeper.resume()
            await in_step(*tabs, *players)

            # Turns go on timing out, so the record must be the later reading.
            rolls = [player.events("rolled") for player in players]
            stored = (await record(other, tabs[0].match))["events"]
            for seen in rolls:
                assert seen and seen == [event for event in stored if event["type"] == "rolled"][: len(seen)]


@pytest.mark.parametrize("death", [alterations.die_holding_tickets, alterations.die_holding_claims])
async def test_players_whose_tickets_died_with_a_process_are_queued_again(connect, redis, death):
    with Server(store=redis.url, alteration=death) as doomed, Server(store=redis.url) as other:
        first, second = await connect(other), await connect(doomed)
        await first.ask("queued", "queue", game="snakes", players=2)
        other.pause()
        await second.send("queue", game="snakes", players=2)
        await second.closed()
        other.resume()
        third = await connect(other)
        await third.send("queue", game="snakes", players=2)
        await until(lambda: first.status == third.status == "playing")

        assert first.match == third.match and first.seat == 0
        assert not first.all("unqueued")


async def test_a_turn_that_fell_due_while_no_server_ran_starts_again(connect, redis):
    with Server("--turn-seconds", 4, store=redis.url) as server:
        players = await public_match(connect, server, server)
        turn = players[0].turn
        server.stop()
        await until(lambda: system_time() > turn["deadline"] - 1000)
        server.start()

        (back,) = await come_back(connect, server, [players[turn["seat"]]])
        await back.until(lambda: back.turn != turn)
        assert back.turn["id"] == turn["id"]


@pytest.mark.parametrize(("harm", "heal"), [("kill", "start"), ("pause", "resume")])
async def test_players_are_told_of_a_redis_outage_and_lose_no_turn(connect, redis, harm, heal):
    flags = ("--turn-seconds", 5)
    with Server(*flags, store=redis.url) as one, Server(*flags, store=redis.url) as two:
        players = await public_match(connect, one, two)
        await play(*players)
        turn = players[0].turn
        getattr(redis, harm)()
        for player in players:
            await player.hear("outage", active=True)
        assert await unready(one)
        assert (await get(one, "/healthz"))[0] == 200
        assert await players[turn["seat"]].refusal("queue", game="ludo", players=2) == "unavailable"
        await until(lambda: system_time() > turn["deadline"])
        healed_at = system_time()
        getattr(redis, heal)()

        for player in players:
            await player.hear("outage", active=False)
            await player.until(lambda player=player: player.turn["deadline"] > healed_at + 4000)
            assert player.turn["id"] == turn["id"]
        await play(*players)
        assert not players[0].events("timed_out")
        assert await ready(two)
        assert (await scrape(one))["dicehall_store_errors_total"]


async def test_redis_returns_with_older_data_while_a_process_is_paused(connect, redis):
    with Server(store=redis.url) as one, Server(store=redis.url) as two:
        players = await private_match(connect, one, two, turn_seconds=0)
        await play(*players)
        (journal,) = redis.folder.glob("appendonlydir/*.incr.aof")
        older, older_seq = journal.read_bytes(), players[0].seq
        await play(*players)
        two.pause()
        redis.kill()
        journal.write_bytes(older)
        redis.start()
        await players[0].until(lambda: players[0].seq == older_seq)

        # The new history grows as long as the lost one, so that only its records tell them apart.
        (stand_in,) = await come_back(connect, one, players[1:])
        await play(players[0], stand_in)
        two.resume()
        await players[1].until(lambda: len(players[1].all("snapshot")) > 1)
        await play(*players)
        assert (await record(two, players[0].match))["state"] == players[1].state


async def test_after_a_failover_that_loses_writes_everyone_ends_on_the_stored_history():
    async with sentinel_group() as (url, primary, replica):
        with fleet(url) as (_, proxy), replica.client() as store:
            crowd = Crowd(proxy.ws_url, players=24, think_seconds=0.1, seed=1)
            async with crowd.playing():
                await until(lambda: len(crowd.ledger.decisions) > 100)
                crowd.wants_more = False
                await until(lambda: all(client.status in ("playing", "finished") for client in crowd.clients))
                await until(lambda: all(store.exists(keys.log(client.match)) for client in crowd.clients))
                ask(replica, "CONFIG", "SET", "masterauth", "cut off")
                ask(primary, "CLIENT", "KILL", "TYPE", "replica")
                stored = len(crowd.ledger.decisions)
                await until(lambda: len(crowd.ledger.decisions) > stored + 40)
                primary.kill()
                await until(lambda: promoted(store))
                await until(lambda: ready(proxy))
                await wind_down(crowd, store)
            verdict = check(crowd.ledger, stored_logs(store))

    assert verdict.counts["rolls lost"]
    assert verdict.problems.keys() <= {"lost or changed", "played twice"}
