"""An account's name goes with it, from every place that a match is stored in."""

import sqlite3
from contextlib import closing

import httpx
import msgspec
import psycopg
import pytest
import redis

from dicehall_engine.proof import verify
from dicehall_server.matches.bookmarks import BOOKMARK_EVERY
from dicehall_server.matches.packing import unpack_log
from tests.harness import MovedClock, Server, play_out, until
from tests.rooms.company import finish
from tests.server.tables import QUICK

GONE, STAYS, DELETED = "Zanzibar", "Quillon", "Deleted Player"


@pytest.fixture(scope="module", params=["embedded", "redis+postgres", "redis"])
def server(request):
    store = request.getfixturevalue("redis_server").new_database() if "redis" in request.param else None
    database = request.getfixturevalue("postgres_server").new_database() if "+" in request.param else None
    flags = "--turn-seconds", 0, "--bot-delay", 0, "--keep-guest-days", 3
    with Server(*flags, store=store, database=database, clock=MovedClock()) as server:
        yield server


def call(server, player, method, path):
    headers = {"Authorization": f"Bearer {player.token}"}
    answer = httpx.request(method, f"{server.url}/api/{path}", headers=headers, trust_env=False, timeout=30)
    return answer.raise_for_status().content and answer.json()


def stored(server):
    """Logs, results and the live store's documents, read from behind the server's back."""
    found = []
    if "://" in server.store:
        with redis.Redis.from_url(server.store) as client:
            found += [each for key in client.scan_iter("*:log:*") for each in client.lrange(key, 0, -1)]
            found += [client.get(key) or b"" for key in client.scan_iter("*doc:*")]
    else:
        with closing(sqlite3.connect(f"{server.store}-live")) as live:
            for query in ("records FROM runs", "entries FROM journal", "value FROM documents"):
                found += [row[0] for row in live.execute(f"SELECT {query}")]
    if server.database or "://" not in server.store:
        with closing(
            psycopg.connect(server.database) if server.database else sqlite3.connect(server.store)
        ) as db:
            found += [
                each for (log,) in db.execute("SELECT log FROM archived_matches") for each in unpack_log(log)
            ]
            found += [name.encode() for (name,) in db.execute("SELECT name FROM result_seats")]
    return b" ".join(found).decode(errors="replace")


async def erased(server, name):
    def done():
        # The embedded store's journal is trimmed by the clock.
        return name not in stored(server) or (
            server.clock.advance(1 if "://" in server.store else 31) and False
        )

    await until(done)


def live_keys(server, match):
    """The live store's log and bookmark of a match, if it has them."""
    if "://" in server.store:
        with redis.Redis.from_url(server.store) as client:
            keys = [key.decode() for key in client.scan_iter(f"*:{match}")]
    else:
        with closing(sqlite3.connect(f"{server.store}-live")) as live:
            rows = live.execute("SELECT ':log:' || id FROM matches UNION SELECT key FROM documents")
            keys = [key for (key,) in rows if key.endswith(match)]
    return {kind for kind in ("log", "bookmark") if any(f"{kind}:" in key for key in keys)}


async def meet(host, guest, game="snakes"):
    await host.ask("snapshot", "create", game=game, players=2)
    await guest.ask("snapshot", "join", code=host.code)
    await host.until(lambda: host.status == "playing")
    return host.match


async def test_deleting_an_account_takes_its_name_from_ended_and_running_matches(server, connect):
    gone, stays = await connect(server, name=GONE), await connect(server, name=STAYS)
    ended = await meet(gone, stays)
    await play_out(gone, stays)
    await until(lambda: call(server, stays, "GET", "me/history")["matches"])
    for player in (gone, stays):
        await player.ask("left", "leave")
    running = await meet(stays, gone)
    assert GONE in stored(server)

    call(server, gone, "DELETE", "me")
    await stays.until(lambda: [seat["name"] for seat in stays.state["seats"]] == [STAYS, DELETED])
    await erased(server, GONE)
    assert STAYS in stored(server)
    assert call(server, stays, "GET", "me/history")["matches"][0]["names"] == [DELETED, STAYS]

    server.stop()
    server.start()
    stays = await connect(server, token=stays.token)
    await stays.play()
    for match in (ended, running):
        record = call(server, stays, "GET", f"matches/{match}")
        assert GONE.encode() not in msgspec.json.encode(record)
        assert list(verify(record).ranks) == record["state"]["ranks"]


async def test_a_long_match_leaves_no_name_in_its_bookmark(server, connect):
    gone, stays = await connect(server, name="Kalamazoo"), await connect(server, name=STAYS)
    match = await meet(gone, stays, "ludo")
    await play_out(gone, stays, stop=lambda: gone.seq > BOOKMARK_EVERY)
    await until(lambda: live_keys(server, match) == {"log", "bookmark"})
    for player in (gone, stays):
        await player.ask("left", "leave")
    if server.database or "://" not in server.store:
        await until(lambda: "log" not in live_keys(server, match) or (server.clock.advance(1) and False))
    call(server, gone, "DELETE", "me")
    await erased(server, "Kalamazoo")


async def test_a_companions_name_goes_from_the_score_of_a_round_that_they_missed(server, connect):
    stays, gone = await connect(server, name=STAYS), await connect(server)
    await stays.ask("snapshot", "create", game="snakes", players=3, options=QUICK)
    await gone.ask("snapshot", "join", code=stays.code)
    await gone.ask("update", "add_seat", name="Timbuktu")
    await finish(stays, gone)
    await gone.ask("left", "leave")
    await stays.ask("snapshot", "reopen", code=stays.code)
    assert "Timbuktu" in [tally["name"] for tally in stays.state["room"]["score"]]
    call(server, gone, "DELETE", "me")
    await erased(server, "Timbuktu")
    await stays.ask("left", "leave")


async def test_so_does_its_expiry(server, connect):
    gone, stays = await connect(server, name="Xanadu"), await connect(server, name=STAYS)
    match = await meet(gone, stays)
    await play_out(gone, stays)
    await until(lambda: call(server, stays, "GET", "me/history")["matches"])
    await gone.close()
    await stays.close()
    for _ in range(2):
        server.clock.advance(2 * 86_400)
        call(server, stays, "GET", "me")
    if server.store.startswith("redis") and not server.database:
        # Redis expires keys by its own clock.
        with redis.Redis.from_url(server.store) as client:
            assert client.delete(f"dicehall:doc:player:{gone.id}", f"dicehall:doc:history:{gone.id}") == 2
        server.clock.advance(86_400)
    server.stop()
    server.start()  # It looks for expired accounts now, and then once a minute.
    await erased(server, "Xanadu")
    assert call(server, stays, "GET", "me/history")["matches"][0]["names"] == [DELETED, STAYS]
    assert verify(call(server, stays, "GET", f"matches/{match}")).ranks
