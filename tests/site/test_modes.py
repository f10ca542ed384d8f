"""What staff set, on the embedded store and across two processes."""

import pytest

from dicehall_server.slow.rules import MOST_MATCHES, MOST_OFFERS
from tests.harness import Refused, Server, play_out, until

SLOW = {"game": "ludo", "players": 2, "turn_seconds": 86_400}


async def notice(site, kind, server=None):
    return (await site.call(None, "GET", "site", server=server)).json()[kind]


async def everywhere(site, kind, standing):
    for server in (site.a, site.b):

        async def agrees(server=server):
            return bool(await notice(site, kind, server)) == standing

        await until(agrees)


async def test_maintenance_starts_nothing_anywhere_and_lets_play_end(site, connect):
    one, two, host, guest, waiter = [await connect(each) for each in (site.a, site.b) * 2 + (site.b,)]
    await one.ask("snapshot", "create", game="snakes", players=2, turn_seconds=0)
    await two.ask("snapshot", "join", code=one.code)
    await host.ask("snapshot", "create", game="snakes", players=2)
    await waiter.ask("queued", "queue", game="ludo", players=4)

    await site.admin("maintenance", "on", "Back at six.")
    await everywhere(site, "maintenance", True)
    await one.hear("changed", what="site")
    await waiter.hear("unqueued")
    assert "Back at six." in (await waiter.hear("error", code="maintenance"))["message"]
    assert await waiter.refusal("queue", game="ludo", players=4) == "maintenance"
    assert await waiter.refusal("create", game="ludo", players=4) == "maintenance"
    assert await guest.refusal("join", code=host.code) == "maintenance"
    assert await host.refusal("fill") == "maintenance"

    await play_out(one, two)
    assert await one.refusal("rematch") == "maintenance"
    assert await one.refusal("reopen", code=one.code) == "maintenance"

    await site.staff("DELETE", "site/notices/maintenance")
    await everywhere(site, "maintenance", False)
    await guest.ask("snapshot", "join", code=host.code)
    assert guest.status == "playing"

    # A vote that began before maintenance ends with no match, and holds nobody.
    await one.ask("update", "rematch")
    await site.staff("PUT", "site/notices/maintenance", {"for_minutes": 5})
    await everywhere(site, "maintenance", True)
    ended = one.match
    site.clock.advance(31)
    await until(lambda: vote_is_closed(two))
    assert await one.refusal("reopen", code=one.code) == "maintenance"
    site.clock.advance(300)
    await everywhere(site, "maintenance", False)
    assert (one.match, one.state["next_match"]) == (ended, None)
    await one.ask("snapshot", "create", game="ludo", players=2)
    actions = [each["action"] for each in (await site.staff("GET", "log"))["entries"]]
    assert [each for each in actions if "maintenance" in each] == [
        f"{v}_maintenance" for v in ("post", "end", "post")
    ]


async def test_slow_matches_that_maintenance_refuses_use_up_no_places(site, connect):
    player = await connect(site.a)
    await site.staff("PUT", "site/notices/maintenance", {})
    await everywhere(site, "maintenance", True)
    refusals = {await player.refusal("create", **SLOW) for _ in range(MOST_MATCHES + 1)}
    await site.staff("DELETE", "site/notices/maintenance")
    await everywhere(site, "maintenance", False)
    assert refusals == {"maintenance"}
    await player.ask("snapshot", "create", **SLOW)


async def test_with_public_matches_off_a_slow_room_is_not_offered_to_strangers(connect):
    with Server("--public-matches", "off") as server:
        player = await connect(server)
        for _ in range(MOST_OFFERS + 1):
            assert await player.refusal("create", **SLOW, offer=True) == "turned_off"
        await player.ask("snapshot", "create", **SLOW)


async def vote_is_closed(player):
    try:
        await player.ask("snapshot", "rematch")
    except Refused as refusal:
        assert refusal.code in ("maintenance", "room_full")
        return refusal.code == "room_full"
    return True


async def test_an_announcement_starts_and_ends_on_time(site):
    await site.admin("announce", "Finals\x1b[2J at\nnoon", "--in-minutes", 10, "--for-minutes", 60)
    assert await notice(site, "announcement") is None
    site.clock.advance(601)
    await everywhere(site, "announcement", True)
    assert (await notice(site, "announcement"))["text"] == "Finals[2J at noon"
    site.clock.advance(3600)
    assert await notice(site, "announcement") is None
    assert "Announcement: none" in (await site.command("notices")).output


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["announce", " "], "needs a `text`"),
        (["announce", "Hi", "--for-minutes", "nan"], "for_minutes"),
        (["withdraw", "x"], "no such"),
    ],
)
async def test_a_bad_command_names_its_cause(site, words, cause):
    result = await site.command(*words)
    assert result.exit_code == 1 and cause in result.output


async def test_an_invitation_has_its_places_and_its_time(site):
    async def enter(code):
        return (await site.call(None, "POST", "site/enter", {"code": code})).status_code

    made = await site.admin("invite", "Year 9", "--places", 2)
    assert made["link"].endswith(f"/#/invitation/{made['code']}")
    assert [await enter(made["code"].lower().replace("-", " ")) for _ in range(3)] == [201, 201, 403]
    brief, withdrawn = [await site.staff("POST", "site/invitations", {"days": days}) for days in (0.001, 1)]
    left = await site.admin("withdraw", withdrawn["id"])
    assert [each["used"] for each in left["invitations"]] == [2, 0] and made["code"] not in str(left)
    site.clock.advance(100)
    assert [await enter(each["code"]) for each in (brief, withdrawn)] == [403, 403]
