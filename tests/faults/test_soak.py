from tests.faults import soak
from tests.harness import RedisServer, Server, until


async def test_finished_matches_leave_nothing_behind_that_does_not_expire(connect):
    flags = soak.flags(keep_seconds=12)
    with (
        RedisServer() as redis,
        redis.client() as store,
        Server(*flags, store=redis.url) as one,
        Server(*flags, store=redis.url) as two,
    ):
        assert not await soak.soak([one, two], store, 60, 4, lambda done, figures: None)

        async def in_use():
            now = await soak.sample([one, two], store)
            return now["rooms"] and now["subscriptions"]

        # The gauges lag by a second: they must have risen before their fall can mean anything.
        player = await connect(one)
        await player.ask("snapshot", "create", game="snakes", players=2)
        await until(in_use)
        await player.ask("left", "leave")
        await player.close()

        async def at_rest():
            now = await soak.sample([one, two], store)
            return now["rooms"] == now["subscriptions"] == 0 and now["tasks"] < 50

        await until(at_rest)
        await until(
            lambda: not soak.kinds_of_key(store).keys() & {"log", "player", "history", "notes", "due"}
        )
        assert [key for key in store.scan_iter() if store.ttl(key) == -1] == [b"dicehall:format"]
        assert soak.overstaying(store, soak.LAST_KEY_SECONDS) == []
        store.set("dicehall:doc:stray:1", "", ex=soak.LAST_KEY_SECONDS + 60)
        assert soak.overstaying(store, soak.LAST_KEY_SECONDS) == ["dicehall:doc:stray:1"]
