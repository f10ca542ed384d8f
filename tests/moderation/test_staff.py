import json
import logging
import re

from dicehall_server import Settings, app  # noqa: F401 (importing it declares every route)
from dicehall_server.api.routing import ENDPOINTS
from dicehall_server.wiring import running
from tests.harness import until
from tests.operations.commands import dicehall

HOSTILE = 'a\x1b[2J<b>"=1+1\u202ez'


async def test_every_staff_route_refuses_everyone_else(site, connect):
    guest, former = await connect(site.a), await connect(site.a)
    await site.ok(former.token, "POST", "me/staff", {"key": await site.staff_key()})
    await site.ok(former.token, "GET", "staff/log")
    await site.admin("revoke", former.id)
    await site.staff("GET", "log")
    forged = site.staff_token.partition(".")[0] + "." + guest.token.partition(".")[2]
    routes = [each for each in ENDPOINTS if each.staff_only]
    assert len(routes) >= 11
    in_the_console = {each.path for each in ENDPOINTS if each.function.__module__.endswith("api.staff")}
    assert in_the_console - {each.path for each in routes} == {"/api/me/staff"}
    for route in routes:
        path = re.sub(r"\{.*?\}", guest.id, route.path).removeprefix("/api/")
        for token, status in ((None, 401), (forged, 401), (guest.token, 403), (former.token, 403)):
            answer = await site.call(token, route.method, path, {"reason": "None"})
            assert (answer.status_code, sorted(answer.json())) == (status, ["code", "message"]), route


async def test_a_link_makes_one_account_staff_once_within_the_hour(site, connect):
    meant, other = await connect(site.a), await connect(site.a)

    async def join(player, key):
        return (await site.call(player.token, "POST", "me/staff", {"key": key})).status_code

    stale = await site.staff_key()
    site.clock.advance(3601)
    assert await join(other, stale) == 404
    key = await site.staff_key(meant.id)
    assert [await join(*each) for each in ((other, key), (other, ""), (meant, key), (meant, key))] == [
        404,
        404,
        204,
        404,
    ]
    members = [each["id"] for each in (await site.admin("staff"))["staff"]]
    assert meant.id in members and other.id not in members
    assert (await site.admin("suspend", meant.id, "--reason", "No"))["code"] == "is_staff"
    spare = await site.staff_key()
    await site.admin("revoke", meant.id)
    assert await join(meant, spare) == 404
    log = await site.staff("GET", f"log?player={meant.id}")
    assert [each["action"] for each in log["entries"]] == ["revoke_staff", "join_staff", "invite_staff"]
    assert key not in json.dumps(log)


async def test_a_renamed_player_is_told_and_cannot_take_the_name_back(site, connect):
    player = await connect(site.a, name="100% Grim_Reaper")
    assert [each["id"] for each in (await site.staff("GET", "players?q=0%25+GRIM_"))["players"]] == [
        player.id
    ]
    assert (await site.staff("GET", "players?q=%25%25"))["players"] == []
    name = (await site.staff("POST", f"players/{player.id}/name", {}))["name"]
    assert (await site.ok(player.token, "GET", "me"))["name"] == name != "100% Grim_Reaper"
    assert (await site.ok(player.token, "GET", "me/standing"))["renamed_at"]
    again = await site.call(player.token, "PATCH", "me", {"name": "100 grim reaper"})
    assert again.json()["code"] == "name_removed"
    await site.ok(player.token, "PATCH", "me", {"name": "Kind Reaper"})
    assert (await site.admin("rename", player.id, " Pat "))["name"] == "Pat"
    assert [each["old"] for each in (await site.ok(player.token, "GET", "me/export"))["sanctions"]] == [
        "100% Grim_Reaper",
        "Kind Reaper",
    ]
    await site.ok(player.token, "DELETE", "me")
    log = await site.staff("GET", "log")
    assert [(each["action"], each["actor_name"]) for each in log["entries"][:2]] == [
        ("rename", None),
        ("rename", "Morgan"),
    ]
    assert "Reaper" not in json.dumps(log)


async def test_staff_find_and_close_matches_and_see_no_secret(site, connect):
    one, two, host = await connect(site.a), await connect(site.b), await connect(site.a)
    match = await site.public_match(one, two)
    await host.ask("snapshot", "create", game="ludo", players=2)
    seen = [
        await site.staff("GET", f"matches?q={text}") for text in ("", one.id, f"http://x/%23/match/{match}")
    ]
    seen.append(await site.admin("matches", match))
    assert [found["matches"][0]["id"] for found in seen] == [match] * 4
    seen += [
        room := await site.staff("GET", f"matches?q={host.code.lower()}"),
        await site.staff("GET", f"players/{one.id}"),
    ]
    assert room["matches"][0]["id"] == host.match

    assert (await site.admin("close", match, "--reason", "Stuck"))["status"] == "closed"
    await site.staff("POST", f"matches/{host.match}/close", {"reason": "Spam"})
    for player in (one, two, host):
        await player.until(lambda player=player: player.status == "closed")
    for secret in (one.state["seed"], host.state["seed"], host.code, one.token.partition(".")[2]):
        assert secret not in json.dumps(seen)
    assert (await site.admin("close", match, "--reason", "Again"))["code"] == "already_over"
    entries = (await site.admin("log"))["entries"][:2]
    assert [(each["via"], each["match"]) for each in entries] == [("console", host.match), ("command", match)]


async def test_the_overview_adds_up_every_process(site, connect):
    await site.staff("GET", "log")
    players = [await connect(server) for server in (site.a, site.b, site.b)]
    await site.public_match(*players[:2])
    await players[2].ask("queued", "queue", game="ludo", players=4)

    async def counted():
        await site.call(site.staff_token, "GET", "staff/overview", server=site.a)
        figures = await site.staff("GET", "overview")
        return figures if figures["present"]["online"] == 3 else None

    figures = await until(counted)
    present, period = figures["present"], figures["day"][-1]
    assert (present["servers"], present["waiting"]) == (len({site.a, site.b}), 1) and present["matches"] >= 1
    assert period["online"] >= 3 and any(each["wait_seconds"] is not None for each in figures["day"])
    assert re.search(r"People online +3 ", (await site.command("overview")).stdout)


async def test_what_players_write_stays_text_in_the_terminal(site, connect):
    one, two = await connect(site.a, name='Al" Ok'), await connect(site.b)
    match = await site.public_match(one, two)
    await site.ok(
        two.token, "POST", f"players/{one.id}/reports", {"match": match, "cause": "other", "note": HOSTILE}
    )
    await site.admin("suspend", one.id, "--reason", HOSTILE)
    for words in (
        ("reports", "--closed", "--player", one.id),
        ("log", "--player", one.id),
        ("players", one.id),
    ):
        text, encoded = (await site.command(*words)).stdout, (await site.command(*words, "--json")).stdout
        assert r'"Al\" Ok"' in text and r"\u202e" in text and json.dumps(HOSTILE) in encoded
        assert (text + encoded).replace("\n", "").isprintable()


async def test_bad_input_is_refused_with_its_cause(site, connect):
    player = await connect(site.a)
    await site.staff("GET", "log")
    suspension = f"players/{player.id}/suspension"
    for method, path, body, cause in (
        ("PUT", suspension, {"reason": " "}, "Give a reason"),
        ("PUT", suspension, {"reason": "x" * 501}, "at most 500"),
        ("PUT", suspension, {"reason": "x", "hours": 0}, "more than 0 hours"),
        ("PUT", suspension, {"reason": "x", "hour": 1}, "unknown field"),
        ("DELETE", suspension, None, "not suspended"),
        ("PUT", "players/nobody/suspension", {"reason": "x"}, "No player"),
        ("POST", f"players/{player.id}/name", {"name": "\u200b"}, "visible"),
        ("POST", "reports/99999999999999999999/dismiss", None, "not the number"),
        ("POST", "matches/nonsense/close", {"reason": "x"}, "not the id"),
        ("GET", "log?before=x", None, "query is wrong"),
    ):
        answer = await site.call(site.staff_token, method, f"staff/{path}", body)
        assert answer.status_code in (400, 404) and cause in answer.json()["message"], answer.text
    refused = await site.command("lift", "nobody")
    assert refused.exit_code == 1 and "No player has this id" in refused.stderr


async def test_a_crash_in_a_server_shows_in_the_days_errors(tmp_path, clock):
    store = str(tmp_path / "dicehall.db")

    async def errors():
        figures = json.loads((await dicehall("admin", "overview", "--json", "--store", store)).stdout)
        return sum(each["errors"] for each in figures["day"])

    async with running(Settings(store=store), clock):
        logging.getLogger("dicehall_server").error("Background work failed", exc_info=ValueError())
        assert await until(errors) == 1
