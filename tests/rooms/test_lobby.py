import asyncio
from collections import Counter

import pytest

from tests.harness import Refused
from tests.rooms.company import finish, names, open_room, shows, sit


@pytest.mark.parametrize("status", ["waiting", "playing"])
async def test_a_race_for_one_seat_seats_exactly_one(site, connect, status):
    host = await open_room(site, connect)
    if status == "playing":
        await host.ask("update", "fill")
    racers = await asyncio.gather(*(connect(site[n]) for n in range(12)))
    asked = (racer.ask("snapshot", "take_seat", code=host.code, seat=2) for racer in racers)
    answers = await asyncio.gather(*asked, return_exceptions=True)
    outcomes = Counter(each.code if isinstance(each, Refused) else each["seat"] for each in answers)
    assert outcomes == {2: 1, "room_full": 11}
    (winner,) = (racer for racer in racers if racer.state)
    seats = (await site.get(f"/api/rooms/{host.code}")).json()["seats"]
    assert [seat["id"] for seat in seats if seat and not seat["bot"]] == [host.id, winner.id]
    loser = next(racer for racer in racers if racer.state is None)
    await loser.ask("snapshot", "create", game="ludo", players=2)


async def test_a_latecomer_takes_over_from_a_bot(site, connect):
    host = await open_room(site, connect, 3)
    await host.ask("update", "fill")
    late = await connect(site.b)
    assert await late.refusal("join", code=host.code) == "room_full"
    for seat, code in ((0, "room_full"), (3, "not_found"), (-1, "not_found")):
        assert await late.refusal("take_seat", code=host.code, seat=seat) == code
    await late.ask("snapshot", "take_seat", code=host.code, seat=1)
    assert (late.seat, late.code, late.status) == (1, host.code, "playing")
    assert (await late.ask("snapshot", "take_seat", code=host.code, seat=1))["seat"] == 1
    assert await late.refusal("take_seat", code=host.code, seat=2) == "already_seated"
    assert await late.refusal("create", game="ludo", players=2) == "already_seated"
    assert (await connect(site.a, token=late.token)).seat == 1
    await finish(host, late)


async def test_the_removed_stay_out_and_a_lock_keeps_out_only_strangers(site, connect):
    host = await open_room(site, connect)
    code = host.code
    pest, friend = await sit(site.b, connect, code, 1), await sit(site.b, connect, code, 2)
    await host.send("remove", seat=1)
    await pest.hear("left", reason="removed")
    assert await pest.refusal("join", code=code) == "room_full"
    assert await pest.refusal("take_seat", code=code, seat=3) == "room_full"

    assert await friend.refusal("set_room", locked=True) == "not_host"
    await host.send("set_room", locked=True, readmit=True, name="Sunday")
    await friend.until(lambda: friend.state["room"]["locked"])
    with pytest.raises(Refused, match="locked"):
        await pest.ask("snapshot", "join", code=code)
    await friend.ask("left", "leave")
    await friend.ask("snapshot", "join", code=code)
    await host.send("set_room", locked=False)
    await friend.until(lambda: not friend.state["room"]["locked"])
    assert (await pest.ask("snapshot", "join", code=code))["state"]["room"]["name"] == "Sunday"


async def test_people_choose_seats_and_the_host_arranges_the_rest(site, connect):
    host = await open_room(site, connect, game="ludo", options={"teams": True}, lobby=True)
    guest = await sit(site.b, connect, host.code, 1)
    await guest.ask("snapshot", "take_seat", code=host.code, seat=2)
    await guest.until(lambda: guest.presence and guest.presence["away"] == [])
    assert await guest.refusal("move_seat", seat=2, to=0) == "not_host"
    assert await guest.refusal("set_bot", seat=1) == "not_host"
    assert await host.refusal("set_bot", seat=2) == "room_full"
    assert await host.refusal("set_bot", seat=1, level="genius") == "bad_options"
    assert await host.refusal("move_seat", seat=0, to=9) == "not_found"
    await host.send("set_bot", seat=1, level="easy")
    await host.send("set_bot", seat=3, level="expert")
    await host.send("move_seat", seat=0, to=2)
    await shows(guest, "Ben", "bot", "Asha", "bot")
    await guest.until(lambda: guest.seat == 0)
    assert (guest.status, guest.state["host"]) == ("waiting", 2)
    assert [seat["level"] for seat in guest.state["seats"]] == [None, "easy", None, "expert"]

    await host.send("set_rules", game="snakes", players=2)
    await shows(guest, "Ben", "Asha")
    assert await host.refusal("set_host", seat=5) == "not_found"
    await host.send("set_host", seat=0)
    await guest.until(lambda: guest.state["host"] == 0)
    await guest.ask("update", "fill")
    assert (guest.status, guest.state["game"], guest.state["positions"]) == ("playing", "snakes", [0, 0])
    assert await guest.refusal("set_rules", game="ludo", players=2) == "illegal_move"


async def test_a_table_never_shrinks_below_its_people(site, connect):
    host = await open_room(site, connect)
    for name in ("Nani", "Kid"):
        await host.ask("update", "add_seat", name=name)
    assert await host.refusal("set_rules", game="ludo", players=2) == "bad_options"
    assert names(host) == ["Asha", "Nani", "Kid", None]


async def test_a_host_without_a_seat_runs_the_room_through_its_rounds(site, connect):
    host = await open_room(site, connect, 2, lobby=True)
    code = host.code
    await host.ask("snapshot", "stand_up")
    assert (host.seat, host.code, host.state["room"]["host"]["id"]) == (None, code, host.id)
    guest = await sit(site.b, connect, code, 0)
    await guest.until(lambda: guest.presence and not guest.presence.get("host_away"))
    assert await guest.refusal("fill") == "not_host"
    await host.send("fill")
    await finish(guest)
    await guest.ask("snapshot", "rematch")
    await host.ask("snapshot", "watch", code=code)
    await host.ask("update", "pause")
    await host.ask("left", "leave")
    await guest.until(lambda: guest.state["host"] == 0 and guest.state["room"]["host"] is None)


async def test_players_can_pause_while_a_host_without_a_seat_is_away(site, connect):
    host = await open_room(site, connect, 2, lobby=True)
    await host.ask("snapshot", "stand_up")
    guest = await sit(site.b, connect, host.code, 0)
    await guest.until(lambda: guest.presence and not guest.presence.get("host_away"))
    await host.send("fill")
    await guest.until(lambda: guest.status == "playing")
    assert await guest.refusal("pause") == "not_host"
    await host.close()
    await guest.until(lambda: guest.presence.get("host_away"))
    await guest.send("pause")
    await guest.until(lambda: guest.state["paused"])


async def test_players_keep_the_door_while_a_host_without_a_seat_is_away(site, connect):
    host = await open_room(site, connect, lobby=True)
    await host.ask("snapshot", "stand_up")
    code = host.code
    regular, pest = await sit(site.b, connect, code, 1), await sit(site.b, connect, code, 0, "Pest")
    await regular.until(lambda: regular.presence and not regular.presence.get("host_away"))
    assert await regular.refusal("remove", seat=0) == "not_host"
    await host.close()
    await regular.until(lambda: regular.presence.get("host_away"))
    assert await pest.refusal("remove", seat=1) == await pest.refusal("set_room", name="Mine") == "not_host"
    await regular.send("remove", seat=0)
    await pest.hear("left", reason="removed")
    await regular.send("set_room", locked=True)
    await regular.until(lambda: regular.state["room"]["locked"])
    assert await pest.refusal("join", code=code) == "room_full"
