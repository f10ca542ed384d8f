import asyncio
from collections import Counter

import pytest

from tests.harness import Refused, play_out
from tests.server.tables import QUICK, private_table


async def sees_everyone(player):
    """Waits until its process knows of every socket. The last `presence` may be older than a seat."""
    await player.ask("snapshot", "watch", match=player.match)
    await player.settle()
    await player.until(lambda: player.presence["away"] == [])


async def test_a_room_has_its_options_and_starts_when_the_last_seat_is_taken(site, connect):
    host, guest = await connect(site.a, name="Host"), await connect(site.b)
    await host.ask(
        "snapshot", "create", game="snakes", players=2, options={"overshoot": "stay"}, turn_seconds=0
    )
    assert (host.seat, host.state["host"], host.status, host.turn) == (0, 0, "waiting", None)
    assert not set(host.code) & set("01OIL")
    shown = (await site.get(f"/api/rooms/{host.code}")).json()
    assert (shown["options"]["overshoot"], shown["seats"][0]["name"]) == ("stay", "Host")

    await guest.ask("snapshot", "join", code=f" {host.code[:3].lower()} - {host.code[3:]}\n")
    await host.until(lambda: host.status == "playing")
    assert (guest.seat, guest.code, guest.state) == (1, host.code, host.state)
    assert host.turn == {"id": 1, "seat": 0, "action": "roll", "deadline": None}
    assert (await guest.ask("snapshot", "join", code=host.code))["seat"] == 1


async def test_bad_codes_and_timers_are_refused(site, connect):
    player = await connect(site.a)
    for code in ("AAAAAA", "", "💥" * 6):
        assert await player.refusal("join", code=code) == "not_found"
    for seconds in (4.9, 301, -5):
        assert await player.refusal("create", game="ludo", players=2, turn_seconds=seconds) == "bad_options"
    for type in ("leave", "resume", "rematch", "fill", "pause"):
        assert await player.refusal(type) == "not_seated"


async def test_twenty_race_for_the_last_seat_and_one_gets_it(site, connect):
    host, *racers = await asyncio.gather(*(connect(site[n]) for n in range(21)))
    await host.ask("snapshot", "create", game="ludo", players=2)
    asked = (racer.ask("snapshot", "join", code=host.code) for racer in racers)
    answers = await asyncio.gather(*asked, return_exceptions=True)
    outcomes = Counter(each.code if isinstance(each, Refused) else each["seat"] for each in answers)
    assert outcomes == {1: 1, "room_full": 19}

    loser = next(racer for racer in racers if racer.state is None)
    await loser.ask("snapshot", "create", game="ludo", players=2)


async def test_two_tabs_that_join_at_once_get_one_seat(site, connect):
    for same_room in (True, False) * 4:
        hosts = [await connect(site[n]) for n in range(2)]
        for host in hosts:
            await host.ask("snapshot", "create", game="ludo", players=4)
        tab = await connect(site.a)
        other_tab = await connect(site.b, token=tab.token)
        await asyncio.gather(
            tab.send("join", code=hosts[0].code), other_tab.send("join", code=hosts[not same_room].code)
        )
        await asyncio.gather(tab.settle(), other_tab.settle())

        states = [(await site.get(f"/api/matches/{host.match}")).json()["state"] for host in hosts]
        assert sum(seat["id"] == tab.id for state in states for seat in state["seats"] if seat) == 1
        errors = [error["code"] for each in (tab, other_tab) for error in each.all("error")]
        assert errors == ([] if same_room else ["already_seated"])
        assert (await tab.hear("snapshot"))["match"] == (await other_tab.hear("snapshot"))["match"]


async def test_a_leavers_old_socket_cannot_act_for_whoever_takes_the_seat(site, connect):
    leaver, stayer = await connect(site.a), await connect(site.b)
    await leaver.ask("snapshot", "create", game="snakes", players=3)
    old_tab = await connect(site.b, token=leaver.token)
    await stayer.ask("snapshot", "join", code=leaver.code)
    await leaver.ask("left", "leave")
    await stayer.until(lambda: stayer.state["host"] == 1 and stayer.state["seats"][0] is None)

    heir = await connect(site.a)
    assert (await heir.ask("snapshot", "join", code=stayer.code))["seat"] == 0
    await stayer.ask("update", "fill")
    await heir.until(lambda: heir.on_turn)
    for socket in (leaver, old_tab):
        await socket.hear("left")
        assert await socket.refusal("roll", turn=heir.turn["id"]) == "not_seated"
    await heir.act()


async def test_a_seat_left_in_play_is_played_to_the_end_and_can_only_be_watched(site, connect):
    leaver, stayer = await private_table(site, connect, options=QUICK)
    match, code = leaver.match, leaver.code
    await leaver.ask("left", "leave")
    assert await leaver.refusal("join", code=code) == "room_full"
    await leaver.ask("snapshot", "watch", match=match)
    assert (leaver.seat, leaver.code, leaver.state["seats"][0]["auto"]) == (None, None, True)
    assert await leaver.refusal("resume") == "not_seated"
    await leaver.ask("snapshot", "create", game="ludo", players=2)
    await stayer.play()
    assert 0 in {event["seat"] for event in stayer.events("rolled")}


async def test_a_watcher_who_joins_gets_the_seat_and_one_who_leaves_keeps_a_seat_elsewhere(site, connect):
    host, friend, other = [await connect(site[n]) for n in range(3)]
    await host.ask("snapshot", "create", game="ludo", players=3)
    assert (await friend.ask("snapshot", "watch", code=host.code))["seat"] is None
    await friend.send("join", code=host.code)
    await friend.hear("snapshot", seat=1, code=host.code)
    await host.until(lambda: host.state["seats"][1] and host.presence["watchers"] == 0)

    await other.ask("snapshot", "create", game="ludo", players=2)
    await friend.ask("snapshot", "watch", match=other.match)
    await friend.ask("left", "leave")
    assert (await friend.ask("snapshot", "watch", match=host.match))["seat"] == 1


async def test_only_the_host_fills_and_removes(site, connect):
    host, guest = await connect(site.a), await connect(site.b)
    await host.ask("snapshot", "create", game="ludo", players=3)
    await guest.ask("snapshot", "join", code=host.code)
    await sees_everyone(guest)
    assert await guest.refusal("fill") == "not_host"
    assert await guest.refusal("remove", seat=0) == "not_host"
    assert await host.refusal("remove", seat=2) == "not_found"

    await host.ask("update", "remove", seat=1)
    await guest.hear("left", reason="removed")
    await guest.ask("snapshot", "create", game="ludo", players=2)
    await host.ask("update", "fill", level="hard")
    assert [seat["level"] for seat in host.state["seats"]] == [None, "hard", "hard"]
    assert await host.refusal("remove", seat=1) == "illegal_move"


async def test_the_host_pauses_and_anyone_may_go_on_once_the_host_is_away(site, connect):
    host, guest = await private_table(site, connect, turn_seconds=60)
    await asyncio.gather(sees_everyone(host), sees_everyone(guest))
    assert await guest.refusal("pause") == "not_host"
    assert await host.refusal("set_auto", seat=1) == "illegal_move"
    await host.ask("update", "pause")
    assert (host.state["paused"], host.turn["deadline"]) == (True, None)
    assert await host.refusal("roll", turn=1) == "illegal_move"
    assert await guest.refusal("unpause") == "not_host"

    since = len(guest.heard)
    await host.close()
    await guest.hear("presence", since, away=[0])
    await guest.ask("update", "unpause")
    assert guest.turn["deadline"]
    await guest.ask("update", "set_auto", seat=0)
    await guest.until(lambda: guest.on_turn)


async def test_emotes_reach_everyone_and_are_not_stored(site, connect):
    host, guest = await private_table(site, connect)
    watcher = await connect(site.b)
    await watcher.ask("snapshot", "watch", code=host.code)
    await host.hear("presence", watchers=1)
    assert await watcher.refusal("emote", emote="wow") == "not_seated"
    assert await host.refusal("emote", emote="free text") == "bad_message"
    await host.send("emote", emote="good_luck")
    for each in (host, guest, watcher):
        await each.hear("emote", seat=0, emote="good_luck")
    assert (await site.get(f"/api/matches/{host.match}")).json()["seq"] == watcher.seq


async def test_everyone_asking_for_a_rematch_at_once_makes_one_new_match(site, connect):
    people = await private_table(site, connect, players=4, options=QUICK)
    watcher = await connect(site.b)
    await watcher.ask("snapshot", "watch", code=people[0].code)
    assert await people[0].refusal("rematch") == "illegal_move"
    code, seeds, last_turn = people[0].code, set(), 0

    for round in (1, 2, 3):
        assert (people[0].state["round"], people[0].turn["seat"]) == (round, round - 1)
        assert people[0].turn["id"] > last_turn
        await play_out(*people, watcher)
        old = people[0].match
        seeds.add(people[0].state["seed"])
        last_turn = max(m["patch"]["turn"]["id"] for m in people[0].all("update") if m["patch"].get("turn"))

        await asyncio.gather(*(person.ask("snapshot", "rematch") for person in people))
        new = await watcher.until(lambda: watcher.state["next_match"])
        assert [(p.match, p.seat, p.code) for p in people] == [(new, seat, code) for seat in range(4)]
        assert (await watcher.ask("snapshot", "watch", code=code))["match"] == new != old
    assert len(seeds) == 3


@pytest.mark.parametrize("elsewhere", ["leave", "queue", "create"])
async def test_a_rematch_does_not_wait_for_someone_who_has_gone_elsewhere(site, connect, elsewhere):
    goer, stayer = await private_table(site, connect, options=QUICK)
    await play_out(goer, stayer)
    await stayer.ask("update", "rematch")
    assert stayer.state["rematch"] == [1]
    await goer.send(elsewhere, game="ludo", players=4)
    await stayer.until(lambda: stayer.state["round"] == 2, seconds=20)
    assert [seat["bot"] for seat in stayer.state["seats"]] == [True, False]
    assert stayer.state["host"] == 1


async def test_leaving_an_earlier_round_keeps_the_seat_in_the_one_being_played(site, connect):
    people = await private_table(site, connect, options=QUICK)
    await play_out(*people)
    earlier = people[0].match
    await asyncio.gather(*(person.ask("snapshot", "rematch") for person in people))
    tab = await connect(site.b, token=people[0].token)
    await tab.ask("snapshot", "watch", match=earlier)
    assert (await tab.ask("left", "leave"))["match"] == earlier
    await play_out(*people)
    assert people[0].seat == 0


async def test_whoever_leaves_as_a_rematch_is_being_made_has_no_seat_in_it(site, connect):
    for _ in range(5):
        stayer, goer = await private_table(site, connect, options=QUICK)
        await play_out(stayer, goer)
        await stayer.ask("update", "rematch")
        await goer.send("rematch")
        await goer.until(lambda goer=goer: len(goer.state["rematch"]) == 2 or goer.state["round"] == 2)
        await goer.ask("left", "leave")
        await stayer.until(lambda stayer=stayer: stayer.state["round"] == 2)
        assert (await connect(site.a, token=goer.token)).welcome["match"] is None


async def test_anyone_may_start_while_the_host_is_away(site, connect):
    host, guest = await connect(site.a), await connect(site.b)
    await host.ask("snapshot", "create", game="snakes", players=3)
    await guest.ask("snapshot", "join", code=host.code)
    await guest.until(lambda: guest.presence and guest.presence["away"] == [])
    assert await guest.refusal("fill") == "not_host"
    await host.close()
    await guest.until(lambda: guest.presence["away"] == [0])
    await guest.ask("update", "fill")
    assert guest.status == "playing"


async def test_an_invitation_to_a_finished_match_says_so(site, connect):
    people = await private_table(site, connect, options=QUICK)
    await play_out(*people)
    with pytest.raises(Refused, match="room_full: This match has finished"):
        await (await connect(site.a)).ask("snapshot", "join", code=people[0].code)


async def test_a_refused_board_gives_its_reason_in_parts(site, connect):
    host = await connect(site.a)
    await host.send("create", game="snakes", players=2, options={"board": "custom", "jumps": [[5, 5]]})
    assert set((await host.hear("error"))["reason"]) == {"key", "values"}


async def test_a_leave_that_names_another_match_gives_up_nothing(site, connect):
    first, _ = await private_table(site, connect)
    assert await first.refusal("leave", match="0" * 24) == "not_seated"
    await first.ask("left", "leave", match=first.match)
