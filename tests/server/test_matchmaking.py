import asyncio
from collections import Counter

import pytest

from tests.harness import play_out, until
from tests.server.tables import public_table

pytestmark = pytest.mark.usefixtures("empty_queues")


@pytest.mark.parametrize("game", ["snakes", "ludo"])
async def test_strangers_are_matched_and_play_to_the_end_while_another_watches(site, connect, game):
    first, second = await public_table(site, connect, game)
    assert (first.seat, second.seat, first.state["host"], first.code) == (0, 1, None, None)
    await play_out(first, second, stop=lambda: first.seq >= 6)

    watcher = await connect(site.b)
    await watcher.ask("snapshot", "watch", match=first.match)
    assert (watcher.seat, watcher.state) == (None, first.state)
    await first.hear("presence", watchers=1)
    await play_out(first, second, watcher)

    record = (await site.get(f"/api/matches/{first.match}")).json()
    assert record["state"] == first.state == second.state == watcher.state
    assert sorted(first.state["ranks"]) == [1, 2]
    assert record["seq"] == first.seq
    assert [event for event in record["events"] if event["type"] == "rolled"] == first.events("rolled")
    assert watcher.all("update") == first.all("update")[-len(watcher.all("update")) :]
    winner = (await watcher.hear("chances", seq=first.seq))["chances"].index(1)
    assert first.state["ranks"][winner] == 1
    assert first.all("chances") == []


async def test_a_crowd_fills_whole_tables_with_nobody_twice_and_nobody_lost(site, connect):
    crowd = await asyncio.gather(*(connect(site[n]) for n in range(42)))
    await asyncio.gather(*(person.send("queue", game="ludo", players=4) for person in crowd))
    await until(lambda: sum(bool(person.state) for person in crowd) == 40)

    seated = [person for person in crowd if person.state]
    assert set(Counter(person.match for person in seated).values()) == {4}
    assert all(person.state["seats"][person.seat]["id"] == person.id for person in seated)
    assert all(len(person.all("snapshot")) == 1 for person in seated)
    for person in set(crowd) - set(seated):
        await person.until(lambda person=person: [m["waiting"] for m in person.all("queued")][-1:] == [2])


async def test_the_count_follows_arrivals_and_cancellations(site, connect):
    first, second = await connect(site.a), await connect(site.b)
    assert (await first.ask("queued", "queue", game="snakes", players=4))["waiting"] == 1
    # Defaults that are spelled out make no other queue.
    options = {"board": "classic", "six_again": False}
    assert (await second.ask("queued", "queue", game="snakes", players=4, options=options))["waiting"] == 2
    await first.hear("queued", waiting=2, players=4)
    assert [(each["game"], each["waiting"]) for each in await until(site.queues)] == [("snakes", 2)]

    since = len(first.heard)
    await second.ask("unqueued", "unqueue")
    await first.hear("queued", since, waiting=1)


async def test_other_options_or_sizes_are_other_queues_and_a_new_ticket_replaces_the_old(site, connect):
    first, second, third = [await connect(site[n]) for n in range(3)]
    await first.ask("queued", "queue", game="snakes", players=2)
    await first.ask("queued", "queue", game="snakes", players=2, options={"board": "thrilling"})
    await second.ask("queued", "queue", game="snakes", players=2)
    await third.ask("snapshot", "queue", game="snakes", players=2, options={"board": "thrilling"})
    assert [seat["id"] for seat in third.state["seats"]] == [first.id, third.id]
    assert second.state is None


async def test_one_player_in_two_tabs_has_one_ticket_and_is_never_their_own_rival(site, connect):
    tab = await connect(site.a)
    other_tab = await connect(site.b, token=tab.token)
    await asyncio.gather(*(each.ask("queued", "queue", game="ludo", players=2) for each in (tab, other_tab)))

    rival = await connect(site.a)
    await rival.ask("snapshot", "queue", game="ludo", players=2)
    assert [seat["id"] for seat in rival.state["seats"]] == [tab.id, rival.id]
    for each in (tab, other_tab):
        await each.hear("snapshot", match=rival.match, seat=0)
    await other_tab.act()
    await tab.hear("update", seq=other_tab.seq)


async def test_a_ticket_lasts_until_the_players_last_socket_closes(site, connect):
    tab = await connect(site.a)
    await tab.ask("queued", "queue", game="ludo", players=3)
    other_tab = await connect(site.b, token=tab.token)
    assert other_tab.welcome["ticket"]["players"] == 3
    await other_tab.hear("queued", waiting=1)
    await tab.close()

    rival = await connect(site.a)
    assert (await rival.ask("queued", "queue", game="ludo", players=3))["waiting"] == 2
    since = len(rival.heard)
    await other_tab.close()
    await rival.hear("queued", since, waiting=1)
    assert (await connect(site.a, token=tab.token)).welcome["ticket"] is None


async def test_cancelling_as_the_last_rival_arrives_is_a_cancellation_or_a_seat(site, connect):
    for round in range(12):
        waverer, rival = await connect(site.a), await connect(site.b)
        await waverer.ask("queued", "queue", game="snakes", players=2)
        await rival.send("queue", game="snakes", players=2)
        await asyncio.sleep(round / 2000)
        await waverer.send("unqueue")
        await waverer.settle()

        assert bool(waverer.all("unqueued")) != bool(waverer.state)
        if waverer.state:
            await rival.hear("snapshot", match=waverer.match)
        else:
            await rival.ask("unqueued", "unqueue")
            assert (await connect(site.b, token=waverer.token)).welcome["match"] is None


async def test_dropping_as_the_last_rival_arrives_never_hides_a_seat(site, connect):
    for round in range(8):
        waverer, rival = await connect(site.a), await connect(site.b)
        await waverer.ask("queued", "queue", game="snakes", players=2)
        await rival.send("queue", game="snakes", players=2)
        await asyncio.sleep(round / 1000)
        await waverer.close()
        await rival.send("unqueue")
        await rival.settle()
        returned = await connect(site.b, token=waverer.token)
        assert returned.welcome["match"] == rival.match
        await returned.close()


async def test_hello_brings_back_a_player_whose_snapshot_was_lost(site, connect):
    deaf, rival = await connect(site.a), await connect(site.b)
    await deaf.ask("queued", "queue", game="ludo", players=2)
    deaf.socket.transport.pause_reading()
    await rival.ask("snapshot", "queue", game="ludo", players=2)
    deaf.socket.transport.abort()

    returned = await connect(site.b, token=deaf.token)
    assert deaf.state is None
    assert (returned.welcome["match"], returned.match, returned.seat) == (rival.match, rival.match, 0)


async def test_a_lone_player_starts_with_labelled_bots_and_a_newcomer_keeps_their_place(site, connect):
    lone, newcomer = await connect(site.a), await connect(site.b)
    await lone.ask("queued", "queue", game="ludo", players=3)
    await newcomer.ask("queued", "queue", game="ludo", players=3)
    assert await lone.refusal("fill", level="genius") == "bad_options"
    await newcomer.hear("queued", waiting=2)

    await lone.ask("snapshot", "fill", level="expert")
    assert [(s["bot"], s["level"]) for s in lone.state["seats"]] == [(False, None), *[(True, "expert")] * 2]
    await newcomer.hear("queued", waiting=1)
    await lone.play(stop=lambda: lone.seq > 40)
    assert {event["seat"] for event in lone.events("rolled")} == {0, 1, 2}


async def test_house_rules_and_unknown_tables_are_refused_by_name(site, connect):
    player = await connect(site.a)
    for fields, cause in [
        ({"game": "chess", "players": 2}, "chess"),
        ({"game": "ludo", "players": 5}, "5"),
        ({"game": "ludo", "players": 2, "options": {"tokens": 2}}, "house rule"),
        ({"game": "snakes", "players": 2, "options": {"colour": "red"}}, "colour"),
        ({"game": "snakes", "players": 2, "options": {"six_again": 1}}, "six_again"),
    ]:
        assert await player.refusal("queue", **fields) == "bad_options"
        assert cause in player.all("error")[-1]["message"]
    assert await site.queues() == []


async def test_a_seated_player_cannot_queue_and_sitting_down_ends_a_ticket(site, connect):
    player, rival = await connect(site.a), await connect(site.b)
    await player.ask("queued", "queue", game="snakes", players=2)
    await player.ask("snapshot", "create", game="ludo", players=2)
    assert await player.refusal("queue", game="snakes", players=2) == "already_seated"
    await rival.send("queue", game="snakes", players=2)
    await rival.ask("unqueued", "unqueue")
    assert rival.state is None
