from tests.harness import until
from tests.rooms.company import finish, names, open_room, shows, sit


async def test_one_device_plays_its_seats_and_only_its_own_counts_in_the_history(site, connect):
    host = await open_room(site, connect, 3)
    await host.ask("update", "add_seat", name="  Nani ")
    guest = await connect(site.b, name="Ben")
    await guest.ask("snapshot", "join", code=host.code)
    assert (names(guest), guest.status) == (["Asha", "Nani", "Ben"], "playing")
    assert guest.state["seats"][1]["owner"] == host.id
    await guest.until(lambda: guest.presence and guest.presence["away"] == [])
    assert await guest.refusal("roll", turn=1) == "not_your_turn"
    await finish(host, guest)

    async def history():
        return (await site.get_as(host, "/api/me/history")).json()["matches"]

    assert [result["seat"] for result in await until(history)] == [0]
    await host.ask("update", "rematch")
    await guest.ask("snapshot", "rematch")
    assert (names(guest), guest.status) == (["Asha", "Nani", "Ben"], "playing")


async def test_a_seat_beside_needs_a_name_a_free_seat_and_a_private_room(site, connect):
    host, stranger = await open_room(site, connect, 3), await connect(site.b)
    for name in ("", " \u200b ", "x" * 33):
        assert await host.refusal("add_seat", name=name) == "bad_message"
    await stranger.ask("snapshot", "watch", code=host.code)
    assert await stranger.refusal("add_seat", name="Eve") == "not_seated"
    for _ in range(2):
        await host.ask("update", "add_seat", name="Twin")
    assert (host.status, len({seat["id"] for seat in host.state["seats"]})) == ("playing", 3)
    assert await host.refusal("add_seat", name="Third") == "room_full"
    await stranger.ask("queued", "queue", game="snakes", players=4)
    await stranger.ask("snapshot", "fill")
    assert await stranger.refusal("add_seat", name="Eve", seat=1) == "illegal_move"


async def test_those_who_share_a_device_go_and_come_back_with_it(site, connect):
    host = await open_room(site, connect)
    code = host.code
    guest = await sit(site.b, connect, code, 2)
    await guest.ask("update", "add_seat", name="Kid")
    await guest.ask("left", "leave")
    await shows(host, "Asha", None, None, None)

    await guest.ask("snapshot", "take_seat", code=code, seat=3)
    await guest.ask("update", "add_seat", name="Kid")
    await shows(host, "Asha", "Kid", None, "Ben")
    await host.ask("update", "fill")
    await guest.ask("left", "leave")
    await host.until(lambda: [seat["left"] for seat in host.state["seats"]] == [False, True, False, True])
    assert await (await connect(site.a)).refusal("take_seat", code=code, seat=3) == "room_full"
    assert await guest.refusal("take_seat", code=code, seat=2) == "room_full"
    await guest.ask("snapshot", "take_seat", code=code, seat=3)
    assert not any(seat["left"] or seat["auto"] for seat in guest.state["seats"])
    await finish(host, guest)

    async def history():
        return (await site.get_as(guest, "/api/me/history")).json()["matches"]

    assert not (await until(history))[0].get("left")
