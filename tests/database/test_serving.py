"""Two servers on Redis and a database: what lasts moves there, and play does not depend on it."""

import httpx
import pytest

from dicehall_server.storage.live.redis import keys
from tests.harness import MovedClock, PostgresServer, RedisServer, Refused, Server, play_out, until
from tests.server.conftest import USUAL, Site
from tests.server.tables import QUICK, private_table


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server, server.client() as client:
        client.url = server.url
        yield client


@pytest.fixture(scope="module")
def site(new_address, redis):
    redis.flushall()
    shared = {"store": redis.url, "database": new_address(), "clock": MovedClock()}
    with (
        Server(*USUAL, "--turn-seconds", 0, **shared) as a,
        Server(*USUAL, "--turn-seconds", 0, **shared) as b,
    ):
        yield Site(a, b)


def as_player(server, player, path, method="GET"):
    headers = {"Authorization": f"Bearer {player.token}"}
    return httpx.request(method, f"{server.url}/api/{path}", headers=headers, trust_env=False, timeout=30)


def history(server, player):
    answer = as_player(server, player, "me/history")
    return answer.is_success and [each["match"] for each in answer.json()["matches"]]


async def archived(site, redis, match):
    def gone():
        site.clock.advance(1)
        return not redis.exists(keys.log(match))

    await until(gone)


async def test_a_finished_match_leaves_redis_unchanged_and_outlives_it(site, redis, connect):
    people = await private_table(site, connect, "ludo", options={"tokens": 2})
    match = people[0].match
    await play_out(*people)
    assert await until(lambda: history(site.b, people[0])) == [match]
    await people[1].ask("left", "leave")
    record = (await site.get(f"/api/matches/{match}")).json()
    review = (await site.get(f"/api/matches/{match}/review")).json()
    snapshots = len(people[0].all("snapshot"))
    await archived(site, redis, match)
    await people[0].settle()
    assert (len(people[0].all("snapshot")), people[0].match) == (snapshots, match)

    redis.flushall()
    with Server(store=site.a.store, database=site.a.database) as fresh:
        after = Site(fresh, fresh)
        assert (await after.get(f"/api/matches/{match}")).json() == record
        assert (await after.get(f"/api/matches/{match}/review")).json() == review
        assert history(fresh, people[1]) == [match]
        watcher = await connect(fresh, token=people[1].token)
        assert (await watcher.ask("snapshot", "watch", match=match))["state"] == record["state"]


async def test_a_rematch_can_be_asked_for_after_the_match_was_archived(site, redis, connect):
    people = await private_table(site, connect, options=QUICK)
    match = people[0].match
    await play_out(*people)
    await archived(site, redis, match)
    for person in people:
        await person.send("rematch")
    for person in people:
        await person.until(lambda person=person: person.state["round"] == 2)
    await archived(site, redis, match)
    assert (await site.get(f"/api/matches/{match}")).json()["state"]["next_match"] == people[0].match
    assert as_player(site.a, people[0], "me").json()["games"]["snakes"]["played"] == 1


async def test_a_closed_match_is_archived_with_no_result(site, redis, connect):
    first, _ = await private_table(site, connect)
    site.clock.advance(86_400)
    await first.until(lambda: first.status == "closed")
    await archived(site, redis, first.match)
    assert (await site.get(f"/api/matches/{first.match}")).json()["state"]["seed"]
    assert history(site.a, first) == []


@pytest.mark.parametrize(("harm", "mend"), [("kill", "start"), ("pause", "resume")])
async def test_play_goes_on_while_the_database_is_down_and_the_result_waits(
    redis_server, connect, harm, mend
):
    with (
        PostgresServer() as postgres,
        Server(
            *USUAL, "--turn-seconds", 0, store=redis_server.new_database(), database=postgres.new_database()
        ) as server,
    ):
        site = Site(server, server)
        first, second = await private_table(site, connect, options=QUICK)
        getattr(postgres, harm)()
        await until(lambda: "The database does not answer" in server.output)
        assert (await site.get("/readyz")).status_code == 200
        assert as_player(server, first, "me").status_code == 503
        await second.close()
        with pytest.raises((Refused, ConnectionError), match=r"unavailable|1013"):
            await connect(server, token=f"{second.id}.{'x' * 43}")
        second = await connect(server, token=second.token)
        await play_out(first, second)
        assert not first.all("outage")

        getattr(postgres, mend)()
        assert await until(lambda: history(server, second)) == [first.match]
        assert as_player(server, first, "me").json()["games"]["snakes"]["played"] == 1
