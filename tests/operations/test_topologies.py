import asyncio

import pytest
import trustme
from redis.crc import key_slot

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.live.address import open_store
from dicehall_server.storage.live.redis import keys
from tests.harness import free_port, play_out, until
from tests.operations.probes import get, ready, scrape
from tests.operations.redis_groups import Redis, Sentinel, ask, cluster, sentinel_group
from tests.operations.tables import play, private_match, public_match, record, untimed


async def refusal(url):
    with pytest.raises(CannotOpen) as caught:
        await open_store(url, Clock())
    return str(caught.value)


async def test_players_meet_and_finish_over_tls_with_a_password(connect, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        pem := tmp_path / "own.pem"
    )
    port = free_port()
    tls = ("--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no")
    url = f"rediss://:s3cret%2F@127.0.0.1:{port}/2?ssl_ca_certs={tmp_path / 'ca.pem'}"
    with (
        Redis(*tls, "--requirepass", "s3cret/"),
        untimed(url) as one,
        untimed(url) as two,
    ):
        await play_out(*await public_match(connect, one, two, "snakes"))

        assert "s3cret" not in one.output
        wrong = await refusal(url.replace("s3cret", "gu3ss"))
        assert "password" in wrong and "gu3ss" not in wrong
        assert "certificate" in await refusal(url.partition("?")[0])
        assert "Cannot load a certificate" in await refusal(url + ".missing")


async def test_a_process_hears_only_about_matches_where_it_has_a_socket(connect):
    with Redis() as redis, untimed(redis.url) as one, untimed(redis.url) as two:

        def listeners():
            return ask(redis, "PUBSUB", "SHARDNUMSUB", keys.channel(players[0].match, 0))[1]

        def published():
            return ask(redis, "INFO", "commandstats").get("cmdstat_spublish", {}).get("calls", 0)

        players = await private_match(connect, one, one)
        await until(lambda: listeners() == 1)
        before = published()
        await play(*players, decisions=30)
        assert published() - before < 10
        assert (await scrape(two))["dicehall_rooms"] == 0

        watcher = await connect(two)
        await watcher.ask("snapshot", "watch", match=players[0].match)
        await until(lambda: listeners() == 2)
        before = published()
        await play(*players, watcher, decisions=10)
        assert published() - before >= 10
        await watcher.close()
        await until(lambda: listeners() == 1)


async def test_play_follows_a_sentinel_failover(connect):
    async with sentinel_group() as (url, primary, replica):
        with untimed(url) as one, untimed(url) as two:
            players = await public_match(connect, one, two)
            await play(*players)
            log = keys.log(players[0].match)
            await until(lambda: ask(replica, "LLEN", log) == ask(primary, "LLEN", log))
            primary.kill()
            await play(*players)

            assert ask(replica, "ROLE")[0] == b"master"
            assert (await record(one, players[0].match))["state"] == players[1].state
            assert len(players[0].all("snapshot")) == 1
            assert "names a primary for 'other'" in await refusal(url.replace("/hall", "/other"))


async def test_play_follows_a_cluster_through_resharding_and_failover(connect):
    async with cluster(spares=1) as (url, [*shards, spare]):
        with untimed(url) as one, untimed(url) as two:
            tables = [await public_match(connect, one, two) for _ in range(8)]
            await asyncio.gather(*(play(*players) for players in tables))
            assert all(ask(shard, "DBSIZE") for shard in shards)
            listed = (await get(two, "/api/matches"))[1]
            assert all(players[0].match in listed for players in tables)
            assert (await scrape(one))["dicehall_matches"] == 8

            slot = key_slot(keys.log(tables[0][0].match).encode())
            source = next(shard for shard in shards if ask(shard, "CLUSTER", "COUNTKEYSINSLOT", slot))
            target = next(shard for shard in shards if shard is not source)
            target_id = ask(target, "CLUSTER", "MYID")
            ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", ask(source, "CLUSTER", "MYID"))
            ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
            names = ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 100)
            ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *names)
            await play(*tables[0], decisions=2)
            for shard in (target, source):
                ask(shard, "CLUSTER", "SETSLOT", slot, "NODE", target_id)
            await play(*tables[0])

            ask(spare, "CLUSTER", "REPLICATE", target_id)
            await until(lambda: ask(spare, "INFO").get("master_link_status") == "up")
            await until(lambda: ask(spare, "CLUSTER", "COUNTKEYSINSLOT", slot))
            await until(lambda: ask(target, "INFO")["connected_slaves"])
            target.kill()
            ask(spare, "CLUSTER", "FAILOVER", "TAKEOVER")
            await until(lambda: ready(one))
            await asyncio.gather(*(play(*players) for players in tables))
            for players in tables:
                assert (await record(two, players[0].match))["state"] == players[0].state
            assert "redis+cluster://" in await refusal(source.url)


async def test_a_url_for_the_wrong_kind_of_server_says_what_it_found():
    with Redis() as primary, Redis("--replicaof", "127.0.0.1", primary.port) as replica:
        assert "is a replica" in await refusal(replica.url)
        assert "cluster support disabled" in await refusal(primary.url.replace("redis", "redis+cluster"))
        with Sentinel(primary) as sentinel:
            assert "is a Sentinel" in await refusal(sentinel.url)
