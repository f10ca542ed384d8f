"""Holding, playing and losing turn-a-day matches."""

import asyncio

import pytest

from dicehall_engine.proof import verify
from tests.harness import Refused, Server, play_out, until
from tests.server.tables import QUICK, public_table
from tests.slow.playing import DAY, HOUR, QUICK_LUDO, at_a_choice, call, create, held, slow_table


async def test_two_who_are_never_online_together_finish_a_match_whose_dice_verify(site, connect):
    host = await connect(site.a)
    code = await create(host)
    await host.close()
    guest = await connect(site.b)
    await guest.ask("snapshot", "join", code=code)
    match, people = guest.match, [host, guest]
    await guest.close()

    async def waited_for():
        lists = [await held(site.a, person) for person in people]
        return [p for p, own in zip(people, lists, strict=True) if own and own[0]["your_turn"]] or not any(
            lists
        )

    while (next_up := await until(waited_for)) is not True:
        visitor = await connect(site[people.index(next_up[0])], token=next_up[0].token)
        assert visitor.welcome["match"] is None
        await visitor.ask("snapshot", "watch", match=match)
        assert visitor.on_turn and len(visitor.turn["tokens"]) > 1
        await visitor.act()
        await visitor.close()

    record = (await site.get(f"/api/matches/{match}")).json()
    proof = verify(record, host.state["commitment"])
    assert proof.ranks and proof.rolls_with_nonce == 0
    assert {event["by"] for event in record["events"] if event["type"] == "rolled"} == {"auto"}


async def test_a_game_without_choices_waits_for_each_roll(site, connect):
    first, _ = await slow_table(site, connect, game="snakes", options={})
    assert (first.turn["action"], first.events("rolled")) == ("roll", [])


async def test_slow_matches_leave_the_live_seat_and_the_ticket_alone(site, connect):
    player = await connect(site.a)
    await player.ask("queued", "queue", game="snakes", players=4)
    await create(player)
    assert (await connect(site.b, token=player.token)).welcome["ticket"]["players"] == 4
    await player.ask("snapshot", "create", game="snakes", players=2)
    live = player.match
    await create(player)
    assert (await connect(site.b, token=player.token)).welcome["match"] == live
    assert len(await held(site.b, player)) == 2


async def test_a_player_holds_twenty_however_many_processes_they_ask(site, connect):
    player, host = await connect(site.a), await connect(site.a)
    twin = await connect(site.b, token=player.token)
    for _ in range(19):
        await create(player)
    await asyncio.gather(create(player), create(twin), return_exceptions=True)
    if len(await held(site.a, player)) == 19:
        await create(player)
    assert len(await held(site.a, player)) == 20
    with pytest.raises(Refused, match="20 turn-a-day"):
        await create(twin)
    code = await create(host)
    assert await player.refusal("join", code=code) == "rate_limited"

    await player.ask("snapshot", "watch", match=(await held(site.a, player))[0]["match"])
    await player.ask("left", "leave")
    await twin.ask("snapshot", "join", code=code)
    assert twin.seat == 1


async def test_the_list_leads_with_the_most_urgent_turn(site, connect):
    player, other = await connect(site.a), await connect(site.b)
    made = {}
    for name, host, guest, seconds in [
        ("waiting", player, None, HOUR),
        ("theirs", other, player, HOUR),
        ("later", player, other, 3 * DAY),
        ("sooner", player, other, DAY),
    ]:
        code = await create(host, game="snakes", options={}, turn_seconds=seconds)
        made[host.match] = name
        if guest:
            await guest.ask("snapshot", "join", code=code)
    listed = await held(site.b, player)
    assert [made[each["match"]] for each in listed] == ["sooner", "later", "theirs", "waiting"]
    assert [each["your_turn"] for each in listed] == [True, True, False, False]
    assert (await call(site.a, None, "me/matches")).status_code == 401


async def test_a_missed_deadline_plays_that_one_choice(site, connect):
    late, _ = await slow_table(site, connect, turn_seconds=HOUR)
    missed = late.turn
    site.clock.move_to(missed["deadline"] + 600_000)
    await late.until(lambda: late.turn["id"] > missed["id"] and late.turn["deadline"])
    assert [event["seat"] for event in late.events("timed_out")] == [late.seat]
    assert not late.state["seats"][late.seat]["auto"]
    assert late.turn["action"] == "move" and late.turn["deadline"] > site.clock.now() + 3_000_000


async def test_a_match_that_everyone_has_forgotten_closes(site, connect):
    people = await slow_table(site, connect, game="snakes", options={}, turn_seconds=3 * DAY)
    watcher = await connect(site.a)
    await watcher.ask("snapshot", "watch", match=people[0].match)
    for person in people:
        await person.close()
    while turn := watcher.turn:
        site.clock.move_to(turn["deadline"])
        await watcher.until(lambda turn=turn: not watcher.turn or watcher.turn["id"] != turn["id"])
    assert (watcher.status, len(watcher.events("timed_out"))) == ("closed", 5)
    assert await held(site.b, people[0]) == []


async def test_a_room_waits_a_week_for_its_players(site, connect):
    host = await connect(site.a)
    code = await create(host)
    await host.ask("snapshot", "create", game="snakes", players=2)
    live = host.code
    await host.close()

    async def status(code):
        return (await site.get(f"/api/rooms/{code}")).json().get("status", "closed")

    async def closed(code):
        site.clock.advance(HOUR)
        return await status(code) == "closed"

    site.clock.advance(2 * DAY)
    await until(lambda: closed(live))
    assert await status(code) == "waiting"
    site.clock.advance(5 * DAY)
    await until(lambda: closed(code))


async def test_nobody_can_stall_a_match_or_take_it_from_those_who_are_away(site, connect):
    host, guest = await connect(site.a), await connect(site.b)
    await guest.ask("snapshot", "join", code=await create(host, players=3, options={}))
    await host.close()
    await guest.until(lambda: guest.presence and guest.presence["away"])
    assert await guest.refusal("fill") == "not_host"
    host = await connect(site.a, token=host.token)
    await host.ask("snapshot", "join", code=guest.code)
    await host.ask("update", "fill")
    await at_a_choice(host, guest)
    for request, fields in (("pause", {}), ("set_auto", {"seat": 1}), ("rematch", {})):
        assert await host.refusal(request, **fields) == "illegal_move"
    assert await (await connect(site.a)).refusal("take_seat", code=host.code, seat=2) == "illegal_move"


async def test_export_lists_the_matches_and_deletion_leaves_them_all(site, connect):
    going, staying = await slow_table(site, connect)
    match = going.match
    await create(going, offer=True)
    exported = (await call(site.a, going, "me/export")).json()["slow_matches"]
    assert [(each["match"], each["offer"]) for each in exported] == [(match, False), (going.match, True)]
    offer = going.match
    assert (await call(site.b, going, "me", "DELETE")).is_success
    await staying.until(lambda: staying.state["seats"][1 - staying.seat]["left"])
    assert (await site.get(f"/api/matches/{offer}")).json()["state"]["seats"] == [None, None]
    assert offer not in (await site.get("/api/offers")).text


async def test_strangers_find_an_offer_until_it_is_taken(site, connect):
    host, stranger = await connect(site.a), await connect(site.b)

    async def offers(player, query=""):
        found = (await call(site.b, player, f"offers{query}")).json()["offers"]
        return [each["code"] for each in found if each["seats"][0]["id"] == host.id]

    await create(host)
    codes = [await create(host, offer=True) for _ in range(3)]
    with pytest.raises(Refused, match="3 open offers"):
        await create(host, offer=True)
    assert len(await held(site.a, host)) == 4
    assert await offers(stranger) == await offers(None, "?game=ludo") == codes
    assert await offers(host) == await offers(stranger, "?game=snakes") == []
    await stranger.ask("snapshot", "join", code=codes[0])
    assert await offers(None) == codes[1:]
    await create(host, offer=True)


async def test_a_program_stays_out_of_open_offers_but_may_be_invited(site, connect):
    host, program = await connect(site.a), await connect(site.b, hello=False)
    await program.ask("welcome", "hello", protocol=1, program=True)
    with pytest.raises(Refused, match="for people"):
        await create(program, offer=True)
    with pytest.raises(Refused, match="for people"):
        await program.ask("snapshot", "join", code=await create(host, offer=True))
    assert await held(site.a, program) == []
    await host.ask("left", "leave")
    await program.ask("snapshot", "join", code=await create(host))
    assert program.state["seats"][1]["program"]


async def test_a_removed_player_stays_out_and_is_not_offered_the_room(site, connect):
    host, pest = await connect(site.a), await connect(site.b)
    code = await create(host, players=3, offer=True)
    await pest.ask("snapshot", "join", code=code)
    await host.send("remove", seat=1)
    await pest.hear("left", reason="removed")
    with pytest.raises(Refused, match="removed you"):
        await pest.ask("snapshot", "join", code=code)
    assert code not in (await call(site.b, pest, "offers")).text
    assert code in (await site.get("/api/offers")).text
    await host.ask("left", "leave")


async def test_an_offer_respects_blocks_and_public_names(site, connect):
    host, blocked, other = [await connect(site[n], name="Shithead") for n in range(3)]
    code = await create(host, players=3, offer=True)
    assert (await call(site.a, host, f"me/blocks/{blocked.id}", "PUT")).is_success
    assert code not in (await call(site.b, blocked, "offers")).text
    assert await blocked.refusal("join", code=code) == "blocked"
    assert await held(site.a, blocked) == []
    await other.ask("snapshot", "join", code=code)
    listed = (await site.get("/api/offers")).text
    assert code in listed and "Shithead" not in listed + str(other.state)


async def test_a_player_who_is_elsewhere_is_told_of_their_turn_and_of_the_end(site, connect):
    host, guest = await connect(site.a), await connect(site.b)
    code, match = await create(host, game="snakes", options=QUICK), host.match
    elsewhere = await connect(site.b, token=host.token)
    await guest.ask("snapshot", "join", code=code)
    await elsewhere.hear("notification", kind="your_turn", path=f"/match/{match}")
    assert guest.all("notification") == []
    await host.until(lambda: host.turn)
    await play_out(host, guest)
    await elsewhere.hear("notification", kind="match_over")


async def test_the_queue_counts_people_in_every_process(site, connect):
    async def online(count):
        return (await site.get("/api/online")).json() == {"online": count}

    await until(lambda: online(0))
    people = await public_table(site, connect, "ludo", options=QUICK_LUDO["options"])
    assert people[0].state["positions"] == [[0, -1], [0, -1]]
    await until(lambda: online(2))


@pytest.mark.parametrize("fields", [{"turn_seconds": 3599}, {"turn_seconds": 259_201}, {"offer": True}])
async def test_the_time_for_a_slow_turn_has_bounds(site, connect, fields):
    player = await connect(site.a)
    with pytest.raises(Refused, match=r"bad_options.*3600 to 259200"):
        await player.ask("snapshot", "create", **QUICK_LUDO, **fields)


async def test_without_a_database_there_are_no_slow_matches(redis_server, connect):
    with Server(store=redis_server.new_database()) as server:
        player = await connect(server)
        assert await player.refusal("create", **QUICK_LUDO, turn_seconds=DAY) == "database_off"
        assert (await call(server, player, "me/matches")).json()["code"] == "database_off"
