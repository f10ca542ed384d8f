import re

import httpx

from dicehall_server.lasting_rooms.all_time import Line, luckiest
from tests.harness import MovedClock, Server, until
from tests.rooms.company import finish, open_room, sit, winners
from tests.server.conftest import USUAL, Site


async def all_time(site, code, rounds):
    async def counted():
        table = (await site.get(f"/api/rooms/{code}/table")).json()["table"]
        return table and max(line["played"] for line in table) == rounds and table

    return {line["name"]: line for line in await until(counted)}


async def listed(site, player):
    return [
        (room["code"], room["name"]) for room in (await site.get_as(player, "/api/me/rooms")).json()["rooms"]
    ]


async def test_the_all_time_table_counts_each_round_and_die_once(timed, connect):
    host = await open_room(timed, connect, 3)
    code = host.code
    await host.ask("update", "add_seat", name="Nani")
    guest = await sit(timed.b, connect, code, 2)
    await finish(host, guest)
    won = winners(host)
    await host.ask("update", "rematch")
    await guest.ask("snapshot", "rematch")
    await host.until(lambda: host.state["round"] == 2)
    await finish(host, guest)
    won += winners(host)

    table = await all_time(timed, code, 2)
    for seat, name in enumerate(("Asha", "Nani", "Ben")):
        dice = [event["die"] for event in host.events("rolled") if event["seat"] == seat]
        line = table[name]
        assert (line["played"], line["wins"]) == (2, won.count(name))
        assert (line["rolls"], line["pips"]) == (len(dice), sum(dice))

    export = (await timed.get_as(host, "/api/me/export")).json()
    assert ({line["name"] for line in export["room_tables"]}, len(export["rooms"])) == ({"Asha", "Nani"}, 1)
    assert (await timed.get_as(host, "/api/me", "DELETE")).status_code == 204
    assert set(await all_time(timed, code, 2)) == {"Ben"}


def test_luck_takes_many_rolls_to_show():
    streak, steady, unlucky = (
        Line(id, id, 1, 0, *dice) for id, dice in (("a", (2, 12)), ("b", (400, 1500)), ("c", (9, 9)))
    )
    assert (luckiest([streak, steady, unlucky]), luckiest([unlucky]), luckiest([])) == ("b", None, None)


async def test_a_room_is_listed_for_its_players_until_they_take_it_off(timed, connect):
    host = await open_room(timed, connect, 2)
    code = host.code
    await host.ask("update", "set_room", name="Sundays")
    guest = await sit(timed.b, connect, code, 1)
    await host.until(lambda: host.status == "playing")
    await host.ask("update", "set_room", locked=True)
    await finish(host, guest)
    await all_time(timed, code, 1)
    assert await listed(timed, host) == await listed(timed, guest) == [(code, "Sundays")]
    assert (await timed.get_as(guest, f"/api/me/rooms/{code}", "DELETE")).status_code == 204
    assert await listed(timed, guest) == []


async def test_a_paused_match_is_listed_while_its_player_sits_elsewhere(timed, connect):
    host = await open_room(timed, connect, 2)
    await host.ask("update", "fill")
    await host.ask("update", "pause")
    match = host.match
    for _ in range(2):
        assert [each["match"] for each in (await timed.get_as(host, "/api/me/paused")).json()["matches"]] == [
            match
        ]
        await host.send("create", game="ludo", players=2)
        await host.settle()
    await timed.get_as(host, "/api/me", "DELETE")
    assert (await timed.get(f"/api/matches/{match}")).json()["state"]["seats"][0]["left"]


async def test_a_preview_has_a_title_and_a_picture_and_changes_nothing(timed, connect):
    host = await open_room(timed, connect, game="ludo", options={})
    await host.ask("update", "set_room", name='"><script>')
    before = (await timed.get(f"/api/matches/{host.match}")).json()
    page = (await timed.get(f"/join/{host.code.lower()}")).text
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"] == "&quot;&gt;&lt;script&gt;: come and play Ludo"
    assert tags["image"] == f"{timed.b.url}/preview.png"
    assert f"url=../#/join/{host.code}" in page
    assert not any(secret in page for secret in (host.match, host.id, "Asha"))
    assert (await timed.get(f"/api/matches/{host.match}")).json() == before
    assert (await timed.get("/join/AAAAAA")).status_code == httpx.codes.NOT_FOUND


async def test_seats_the_lobby_and_the_score_need_no_database(redis_server, connect):
    with Server(*USUAL, store=redis_server.new_database()) as server:
        site = Site(server, server)
        host = await open_room(site, connect, 2)
        await host.ask("update", "add_seat", name="Nani")
        await finish(host)
        await host.ask("snapshot", "reopen", code=host.code)
        assert (host.status, [tally["played"] for tally in host.state["room"]["score"]]) == (
            "waiting",
            [1, 1],
        )
        assert (await site.get_as(host, "/api/me/rooms")).json()["code"] == "database_off"


async def test_an_older_link_shows_the_picture_at_the_public_address(tmp_path):
    (tmp_path / "index.html").write_text('<meta property="og:image" content="./preview.png">')
    with Server("--page", tmp_path, "--public-url", "https://example.org/games") as server:
        assert 'content="https://example.org/games/preview.png"' in (await Site(server, server).get("/")).text


async def test_the_database_brings_a_room_back_until_it_has_been_idle_for_ninety_days(
    redis_server, connect, tmp_path
):
    clock, day = MovedClock(), 86_400

    def on_an_empty_store():
        return Server(*USUAL, store=redis_server.new_database(), database=tmp_path / "rooms.db", clock=clock)

    with on_an_empty_store() as server:
        site = Site(server, server)
        host = await open_room(site, connect, 2)
        code = host.code
        await host.ask("update", "set_room", name="Sundays", locked=True)
        await host.ask("update", "add_seat", name="Nani")
        await finish(host)
        table = await all_time(site, code, 1)

    clock.advance(89 * day)
    with on_an_empty_store() as server:
        site = Site(server, server)
        assert await (await connect(server)).refusal("take_seat", code=code, seat=0) == "room_full"
        back = await connect(server, token=host.token)
        await back.ask("snapshot", "take_seat", code=code, seat=1)
        assert (back.code, back.status, back.state["host"]) == (code, "waiting", 1)
        assert (back.state["room"]["name"], await all_time(site, code, 1)) == ("Sundays", table)

    with on_an_empty_store() as server:
        screen = await connect(server)
        await screen.ask("snapshot", "watch", code=code)
        assert (screen.status, screen.seat, screen.state["room"]["name"]) == ("waiting", None, "Sundays")

    with on_an_empty_store() as server:
        assert await (await connect(server)).refusal("join", code=code) == "room_full"
        back = await connect(server, token=host.token)
        assert (await back.ask("snapshot", "join", code=code))["seat"] == 0

    clock.advance(91 * day)
    with on_an_empty_store() as server:
        assert (await Site(server, server).get(f"/api/rooms/{code}")).status_code == 404
