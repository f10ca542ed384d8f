"""Blocks, reports, the staller's clock and the leaver's wait."""

import pytest

from tests.accounts.callers import SPRINT, http
from tests.harness import Refused, Server, play_out
from tests.moderation.conftest import Site


async def block(site, player, other):
    return await site.ok(player.token, "PUT", f"me/blocks/{other.id}")


async def test_a_blocked_pair_wait_in_one_queue_and_each_plays_the_next_to_come(site, connect):
    one, two, three, four = [await connect(server) for server in (site.a, site.b, site.a, site.b)]
    await block(site, two, one)
    for player in (one, two):
        await player.ask("queued", "queue", game="ludo", players=2)
    for newcomer in (three, four):
        await newcomer.ask("snapshot", "queue", game="ludo", players=2)
    for player in (one, two):
        await player.until(lambda player=player: player.state)
    assert {one.match, two.match} == {three.match, four.match}


async def test_a_block_holds_both_ways_at_an_invitation_until_it_ends(site, connect):
    one, two = await connect(site.a), await connect(site.b, name="Dicehall Admin")
    (listed,) = (await block(site, one, two))["blocks"]
    assert (listed["id"], listed["name"]) == (two.id, two.welcome["player"]["public_name"])
    for host, guest in ((one, two), (two, one)):
        await host.ask("snapshot", "create", game="ludo", players=3)
        assert await guest.refusal("join", code=host.code) == "blocked"
        if host is one:
            await host.ask("left", "leave")
    assert (await site.ok(two.token, "GET", "me/export"))["blocks"] == []
    assert await site.ok(one.token, "DELETE", f"me/blocks/{two.id}") == {"blocks": []}
    await one.ask("snapshot", "join", code=two.code)


async def test_a_block_made_at_the_table_stops_a_rematch_and_a_return_to_the_lobby(site, connect):
    one, two = await connect(site.a), await connect(site.b)
    await one.ask("snapshot", "create", game="snakes", players=2, options=SPRINT, turn_seconds=0)
    await two.ask("snapshot", "join", code=one.code)
    await one.until(lambda: one.turn)
    await play_out(one, two)
    await block(site, one, two)
    await one.ask("update", "rematch")
    await two.until(lambda: two.state["rematch"])
    assert await two.refusal("rematch") == "blocked"
    assert await two.refusal("reopen", code=one.code) == "blocked"
    await one.ask("snapshot", "reopen", code=one.code)


async def test_a_report_names_a_player_of_its_match_and_has_a_limit(site, connect):
    one, two, absent = await connect(site.a), await connect(site.b), await connect(site.b)
    report = {"match": await site.public_match(one, two), "cause": "name"}

    async def status(player):
        return (await site.call(one.token, "POST", f"players/{player.id}/reports", report)).status_code

    assert [await status(each) for each in (absent, one, *[two] * 19)] == [404, 400, *[204] * 18, 429]
    (filed,) = (await site.admin("reports", "--player", two.id))["reports"]
    assert await site.admin("dismiss", filed["id"]) == {"dismissed": filed["id"]}
    assert (await site.staff("GET", f"reports?player={two.id}"))["reports"] == []
    assert [each["match"] for each in (await site.ok(one.token, "GET", "me/export"))["reports_made"]] == [
        report["match"]
    ]


async def test_habitual_leavers_wait_to_queue_but_not_for_a_room(site, connect):
    leaver = await connect(site.a)

    async def walk_out(opponent_first=False):
        await site.public_match(leaver, other := await connect(site.b))
        if opponent_first:
            await other.ask("left", "leave")
            await leaver.until(lambda: leaver.state["seats"][1 - leaver.seat]["left"])
        site.clock.advance(200)  # Beyond the excuse of any stall that a busy machine has caused.
        await leaver.ask("left", "leave")
        await leaver.settle()
        return (await site.ok(leaver.token, "GET", "me/standing"))["walkouts"]

    assert await walk_out(opponent_first=True) == 0
    assert [await walk_out() for _ in range(3)] == [1, 2, 3]
    with pytest.raises(Refused, match="rate_limited: You have left 3 public matches"):
        await leaver.ask("queued", "queue", game="snakes", players=2)
    await leaver.ask("snapshot", "create", game="snakes", players=2)
    await leaver.ask("left", "leave")
    site.clock.advance(121)
    await leaver.ask("queued", "queue", game="snakes", players=2)


async def test_leaving_just_after_a_restart_is_not_counted(connect):
    with Server() as server:
        one, two = await connect(server), await connect(server)
        site = Site(server, server, http)
        await site.public_match(one, two)
        await one.ask("left", "leave")
        await one.settle()
        assert (await site.ok(one.token, "GET", "me/standing"))["walkouts"] == 0


async def test_a_public_table_shortens_a_stallers_clock_and_says_so(site, connect):
    staller, other = await connect(site.a), await connect(site.b)
    await site.public_match(staller, other)
    while "seconds" not in staller.turn:
        seq, turn = staller.seq, staller.turn
        if staller.state["seats"][staller.seat]["auto"]:
            await staller.send("resume")
        elif staller.on_turn:
            site.clock.move_to(turn["deadline"])
        else:
            await other.send("roll", turn=turn["id"])
        await staller.until(lambda seq=seq: staller.seq > seq)
    assert staller.on_turn and len(staller.events("timed_out")) == 2
    assert staller.turn["seconds"] == 7.5 and staller.turn["deadline"] <= site.clock.now() + 7500
