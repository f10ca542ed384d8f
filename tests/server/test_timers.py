import asyncio

from tests.harness import play_out, until
from tests.server.tables import QUICK, private_table, public_table


async def status_of(site, match):
    return (await site.get(f"/api/matches/{match}")).json()["state"]["status"]


async def pass_deadline(site, match):
    """On a busy machine the server may blame itself and start the clock again, so this can take two tries."""

    async def turn():
        return (await site.get(f"/api/matches/{match}")).json()["state"]["turn"]

    async def over():
        now = await turn()
        if now and now["id"] == first["id"]:
            site.clock.move_to(now["deadline"])
        return not now or now["id"] != first["id"]

    first = await turn()
    await until(over)


async def test_the_server_plays_for_whoever_runs_out_of_time_until_they_are_back(timed, connect):
    idler, rival = await private_table(timed, connect, "ludo")
    await rival.close()
    await pass_deadline(timed, idler.match)
    await idler.until(lambda: idler.events("timed_out"))
    update = next(m for m in idler.all("update") if m["events"][:1] == [{"type": "timed_out", "seat": 0}])
    assert (update["events"][1]["type"], update["events"][1]["nonce"]) == ("rolled", "")
    assert idler.state["seats"][0]["auto"]

    await idler.until(lambda: idler.turn["seat"] == 1)
    await idler.ask("update", "resume")
    await pass_deadline(timed, idler.match)
    await idler.until(
        lambda: idler.on_turn and idler.turn["deadline"] and not idler.state["seats"][0]["auto"]
    )


async def test_a_match_that_everyone_abandons_is_played_to_the_end(timed, connect):
    people = await public_table(timed, connect)
    for person in people:
        await person.close()

    async def finished():
        state = (await timed.get(f"/api/matches/{people[0].match}")).json()["state"]
        if state["turn"] and state["turn"]["deadline"]:
            await pass_deadline(timed, people[0].match)
        return state["status"] == "finished"

    await until(finished)
    events = (await timed.get(f"/api/matches/{people[0].match}")).json()["events"]
    assert [event["seat"] for event in events if event["type"] == "timed_out"] == [0, 1]


async def test_a_roll_at_the_deadline_is_played_exactly_once(timed, connect):
    async def race(early):
        first, _ = await private_table(timed, connect)
        timed.clock.move_to(first.turn["deadline"] - 80)
        await asyncio.sleep((first.turn["deadline"] - timed.clock.now()) / 1000 - early)
        await first.send("roll", turn=1, nonce="aa")
        await first.settle()
        await first.until(lambda: first.events("rolled"))
        rolls = first.events("rolled")
        refused = [error["code"] for error in first.all("error")]
        assert (rolls[0]["nonce"], refused) in (("aa", []), ("", ["stale_turn"]))
        assert [roll["nonce"] for roll in rolls[1:]].count("aa") == 0

    for early in range(-6, 10, 2):
        await race(early / 1000)


async def test_the_first_timer_waits_for_a_host_who_is_sending_invites(timed, connect):
    async def room_with_absent_host():
        host, guest = await connect(timed.a), await connect(timed.b)
        await host.ask("snapshot", "create", game="snakes", players=2, turn_seconds=60)
        await guest.ask("snapshot", "watch", code=host.code)
        await guest.until(lambda: guest.presence and guest.presence["away"] == [])
        await host.close()
        await guest.until(lambda: guest.presence["away"] == [0])
        await guest.send("join", code=host.code)
        assert (await guest.hear("snapshot", seat=1))["state"]["turn"]["deadline"] is None
        return host, guest

    (host, guest), (_, forsaken) = await asyncio.gather(room_with_absent_host(), room_with_absent_host())
    await connect(timed.a, token=host.token)
    deadline = await guest.until(lambda: guest.turn["deadline"])
    assert forsaken.turn["deadline"] is None
    timed.clock.advance(120)
    await forsaken.until(lambda: forsaken.turn["deadline"])
    assert deadline < forsaken.turn["deadline"]
    assert guest.turn["id"] == forsaken.turn["id"] == 1


async def test_an_empty_room_expires_while_one_with_its_host_stays(timed, connect):
    keeper, deserter, leaver = [await connect(timed[n]) for n in range(3)]
    for host in (keeper, deserter, leaver):
        await host.ask("snapshot", "create", game="ludo", players=2)
    emptied = [deserter.match, leaver.match]
    await deserter.close()
    await leaver.ask("left", "leave")
    # The keeper switches apps for a moment.
    watcher = await connect(timed.a)
    await watcher.ask("snapshot", "watch", code=keeper.code)
    await keeper.close()
    await watcher.until(lambda: watcher.presence and watcher.presence["away"] == [0])
    keeper = await connect(timed.b, token=keeper.token)
    await watcher.until(lambda: watcher.presence["away"] == [])

    async def expired():
        statuses = [await status_of(timed, match) for match in emptied]
        # Hours after it closed, a join would open the room again.
        if statuses[0] != "closed":
            timed.clock.advance(1801)
        return statuses == ["closed", "closed"]

    await until(expired)
    late = await connect(timed.a, token=deserter.token)
    assert late.welcome["match"] is None
    assert await late.refusal("join", code=deserter.code) == "not_found"
    await late.ask("snapshot", "join", code=keeper.code)
    assert late.status == "playing"


async def test_a_match_without_a_move_closes_and_shows_its_seed(timed, connect):
    first, _ = await private_table(timed, connect, turn_seconds=0)
    timed.clock.advance(86_400)
    await first.until(lambda: first.status == "closed")
    assert (first.turn, first.state["ranks"], len(first.state["seed"])) == (None, None, 64)
    assert await first.refusal("roll", turn=1) == "stale_turn"
    await first.ask("snapshot", "create", game="ludo", players=2)


async def test_the_others_get_their_rematch_when_one_closes_the_tab(timed, connect):
    *stayers, closer = people = await private_table(timed, connect, players=3, options=QUICK, turn_seconds=60)
    await play_out(*people)
    await closer.close()
    since = [len(person.heard) for person in stayers]
    for person in stayers:
        await person.send("rematch")
    await stayers[0].until(lambda: stayers[0].state["rematch"] == [0, 1])
    timed.clock.advance(30)
    await asyncio.gather(*(person.hear("snapshot", at) for person, at in zip(stayers, since, strict=True)))
    assert stayers[0].match == stayers[1].match != closer.match
    assert [seat["bot"] for seat in stayers[0].state["seats"]] == [False, False, True]

    returned = await connect(timed.a, token=closer.token)
    await returned.ask("snapshot", "watch", match=closer.match)
    assert await returned.refusal("rematch") == "room_full"


async def test_starting_with_bots_takes_along_whoever_has_waited_long(timed, connect):
    patient, starter = await connect(timed.a), await connect(timed.b)
    await patient.ask("queued", "queue", game="ludo", players=4)
    timed.clock.advance(15)
    await starter.ask("queued", "queue", game="ludo", players=4)
    await starter.ask("snapshot", "fill")
    await patient.hear("snapshot", match=starter.match, seat=0)
    assert [seat["level"] for seat in starter.state["seats"]] == [None, None, "medium", "medium"]


async def test_a_match_expires_however_often_it_is_asked_for(timed, connect):
    people = await private_table(timed, connect, options=QUICK)
    await play_out(*people)
    for person in people:
        await person.close()

    async def gone():
        timed.clock.advance(31 * 86_400)
        return (await timed.get(f"/api/matches/{people[0].match}")).status_code == 404

    await until(gone)
