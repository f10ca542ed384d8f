"""Matches that play themselves for nobody cost next to nothing."""

import pytest

from tests.harness import MovedClock, Server, until
from tests.server.conftest import Site


@pytest.fixture
def site():
    with Server("--max-unobserved", 1, "--bot-delay", 0.3, clock=MovedClock()) as server:
        yield Site(server, server)


async def with_bots(site, connect):
    host = await connect(site.a)
    await host.ask("snapshot", "create", game="ludo", players=4)
    await host.ask("update", "fill", level="expert")
    return host, host.match


async def record(site, match):
    return (await site.get(f"/api/matches/{match}")).json()


async def plays_on(site, match):
    seq = (await record(site, match))["seq"]

    async def moved():
        return (await record(site, match))["seq"] > seq + 2

    await until(moved)


async def closes(site, match, meanwhile=lambda: None):
    async def closed():
        meanwhile()
        return (await record(site, match))["state"]["status"] == "closed"

    await until(closed)


async def deserted(site, connect, watcher=None):
    host, match = await with_bots(site, connect)
    if watcher:
        await watcher.ask("snapshot", "watch", match=match)
    await host.ask("left", "leave")
    return match


async def test_only_a_few_deserted_matches_play_on_unless_they_are_watched(site, connect):
    first = await deserted(site, connect)
    await plays_on(site, first)
    watcher = await connect(site.a)
    watched, second = await deserted(site, connect, watcher), await deserted(site, connect)
    await closes(site, second)
    await plays_on(site, watched)
    await plays_on(site, first)
    await watcher.close()
    await closes(site, watched)


async def test_a_deserted_match_does_not_play_on_for_hours(site, connect):
    match = await deserted(site, connect)
    await plays_on(site, match)
    site.clock.advance(1801)
    await closes(site, match)


async def test_a_match_that_someone_can_return_to_waits_for_them(site, connect):
    first = await deserted(site, connect)
    await plays_on(site, first)
    host, match = await with_bots(site, connect)
    await host.ask("update", "set_auto", seat=0)
    await host.close()
    await plays_on(site, first)
    resting = await record(site, match)
    await plays_on(site, first)
    assert await record(site, match) == resting
    assert resting["state"]["status"] == "playing"
    await connect(site.a, token=host.token)
    await plays_on(site, match)
