import asyncio
from collections import Counter

from tests.harness import until
from tests.rooms.company import finish, names, open_room, shows, sit, winners
from tests.server.tables import QUICK

HOUR, DAY = 3600, 86_400


def wins(player):
    return +Counter({tally["name"]: tally["wins"] for tally in player.state["room"]["score"]})


async def status(site, match):
    return (await site.get(f"/api/matches/{match}")).json()["state"]["status"]


async def test_the_lobby_keeps_seats_and_the_score_between_rounds(timed, connect):
    host = await open_room(timed, connect, 3)
    code = host.code
    guest = await sit(timed.b, connect, code, 1)
    await host.until(lambda: host.state["seats"][1])
    await guest.ask("update", "add_seat", name="Kid")
    await finish(host, guest)
    won = Counter(winners(host))
    assert await (await connect(timed.b)).refusal("take_seat", code=code, seat=1) == "room_full"
    assert (await timed.get(f"/api/rooms/{code}")).json()["status"] == "finished"

    await host.ask("snapshot", "reopen", code=code)
    assert (host.status, host.seat, host.code, host.state["round"]) == ("waiting", 0, code, 2)
    assert (names(host), wins(host)) == (["Asha", "(Ben)", "(Kid)"], won)
    assert await guest.until(lambda: guest.state["next_match"]) == host.match
    timed.clock.advance(600)
    # As a client of the first release asks.
    await guest.ask("snapshot", "rematch")
    await shows(host, "Asha", "Ben", "Kid")
    await host.send("set_rules", game="snakes", players=4, options=QUICK)
    await host.send("fill")
    await finish(host, guest)
    assert wins(guest) == won + Counter(winners(host))

    timed.clock.advance(9 * HOUR)
    await asyncio.gather(*(each.ask("snapshot", "reopen", code=code) for each in (host, guest)))
    assert (host.match, host.state["room"]["score"]) == (guest.match, [])


async def test_whoever_missed_a_rematch_gets_their_seats_back(timed, connect):
    host = await open_room(timed, connect, 3)
    guest = await sit(timed.b, connect, host.code, 1)
    await guest.ask("update", "add_seat", name="Kid")
    await finish(host, guest)
    await host.ask("update", "set_room", locked=True)
    await host.ask("update", "rematch")
    timed.clock.advance(31)
    await shows(host, "Asha", "(Ben)", "(Kid)")
    await guest.ask("snapshot", "take_seat", code=host.code, seat=1)
    assert (names(guest), guest.match) == (["Asha", "Ben", "Kid"], host.match)


async def test_a_paused_match_keeps_a_month_and_leaves_its_players_free(timed, connect):
    host = await open_room(timed, connect, 2)
    guest = await sit(timed.b, connect, host.code, 1)
    match = guest.match
    await host.until(lambda: host.status == "playing")
    await host.ask("update", "pause")
    await guest.ask("snapshot", "create", game="ludo", players=2)
    assert await host.refusal("unpause") == "already_seated"
    await guest.ask("left", "leave")

    timed.clock.advance(29 * DAY)
    assert (await connect(timed.b, token=host.token)).welcome["paused"]
    await host.ask("update", "unpause")
    await guest.until(lambda: guest.match == match and guest.seat == 1)
    assert await guest.refusal("create", game="ludo", players=2) == "already_seated"
    await host.act()

    await host.ask("update", "pause")
    timed.clock.advance(30 * DAY + 1)
    await host.until(lambda: host.status == "closed")
    await host.ask("snapshot", "reopen", code=host.code)
    assert (host.status, host.state["host"], names(host)) == ("waiting", 0, ["Asha", None])


async def test_going_on_without_someone_leaves_their_seat_to_come_back_to(timed, connect):
    host = await open_room(timed, connect, 2)
    code = host.code
    guest = await sit(timed.b, connect, code, 1)
    await host.until(lambda: host.status == "playing")
    await host.ask("update", "pause")
    await guest.ask("snapshot", "create", game="ludo", players=2)
    await host.ask("update", "unpause", anyway=True)
    await host.until(lambda: host.state["seats"][1]["left"])
    assert await guest.refusal("take_seat", code=code, seat=1) == "already_seated"
    await guest.ask("left", "leave")
    assert (await guest.ask("snapshot", "take_seat", code=code, seat=1))["seat"] == 1


async def test_nobody_has_two_live_seats_when_a_pause_ends_as_they_sit_elsewhere(timed, connect):
    for _ in range(5):
        host = await open_room(timed, connect, 2)
        guest = await sit(timed.b, connect, host.code, 1)
        await host.until(lambda host=host: host.status == "playing")
        await host.ask("update", "pause")
        await asyncio.gather(host.send("unpause"), guest.send("create", game="ludo", players=2))
        await asyncio.gather(host.settle(), guest.settle())
        state = (await timed.get(f"/api/matches/{host.match}")).json()["state"]
        assert guest.all("error") or state["paused"] or state["seats"][1]["left"]


async def test_a_lobby_that_closed_opens_again_under_the_same_code(timed, connect):
    host = await open_room(timed, connect, name="Asha")
    code, match = host.code, host.match
    await host.close()

    async def closed():
        timed.clock.advance(HOUR)
        return await status(timed, match) == "closed"

    await until(closed)
    guest = await sit(timed.b, connect, code, 2)
    assert (guest.code, guest.status, guest.state["room"]["host"]["name"]) == (code, "waiting", "Asha")


async def test_join_opens_the_lobby_again_on_a_later_evening(timed, connect):
    host = await open_room(timed, connect, 2)
    await host.ask("update", "add_seat", name="Nani")
    await finish(host)
    guest = await connect(timed.b)
    assert await guest.refusal("join", code=host.code) == "room_full"
    timed.clock.advance(9 * HOUR)
    await guest.ask("snapshot", "join", code=host.code)
    assert (guest.status, guest.seat, guest.state["round"]) == ("waiting", 0, 2)
