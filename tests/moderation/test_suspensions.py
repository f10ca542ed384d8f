import pytest

from tests.harness import Refused, Server
from tests.operations.commands import dicehall, refusal


async def test_a_suspension_ends_a_seat_and_sockets_on_every_process_until_it_is_lifted(site, connect):
    rude, other = await connect(site.a), await connect(site.b)
    second_tab = await connect(site.b, token=rude.token)
    match, seat = await site.public_match(rude, other), rude.seat
    report = {"match": match, "cause": "stalling", "note": " So\nslow "}
    for _ in range(2):
        await site.ok(other.token, "POST", f"players/{rude.id}/reports", report)
    (filed,) = (await site.staff("GET", f"reports?player={rude.id}"))["reports"]
    assert (filed["match"], filed["note"], filed["reporter"]) == (match, "So slow", other.id)

    await site.admin("suspend", rude.id, "--reason", "Stalling")
    for socket in (rude, second_tab):
        assert await socket.closed() == 1008
        assert (await socket.hear("error", code="suspended"))["reason"]["values"] == {"reason": "Stalling"}
    await other.until(lambda: other.state["seats"][seat]["left"])
    for server in (site.a, site.b):
        with pytest.raises(Refused, match=r"suspended.*Stalling"):
            await connect(server, token=rude.token)
    assert (await site.call(rude.token, "PATCH", "me", {"name": "New"})).status_code == 403
    assert (await site.ok(rude.token, "GET", "me/standing"))["suspension"]["reason"] == "Stalling"
    assert other.id not in str((await site.ok(rude.token, "GET", "me/export"))["sanctions"])
    assert (await site.admin("reports", "--closed", "--player", rude.id))["reports"][0][
        "outcome"
    ] == "suspended"
    assert rude.id in [each["id"] for each in (await site.admin("players", "--suspended"))["players"]]

    await site.staff("DELETE", f"players/{rude.id}/suspension")
    assert (await connect(site.a, token=rude.token)).welcome["match"] is None


async def test_a_suspension_ends_a_ticket_and_runs_out_by_itself(site, connect):
    rude, other = await connect(site.a), await connect(site.b)
    for player in (rude, other):
        await player.ask("queued", "queue", game="ludo", players=3)
    await other.hear("queued", waiting=2)
    since = len(other.heard)
    await site.staff("PUT", f"players/{rude.id}/suspension", {"reason": "Rude", "hours": 0.5})
    await rude.closed()
    await other.hear("queued", since, waiting=1)
    site.clock.advance(1801)
    assert (await connect(site.a, token=rude.token)).welcome["ticket"] is None


async def test_a_suspension_made_while_no_server_runs_holds_when_one_starts(connect):
    with Server() as server:
        rude, other = await connect(server), await connect(server)
        await other.ask("snapshot", "create", game="ludo", players=2, turn_seconds=0)
        await rude.ask("snapshot", "join", code=other.code)
        server.stop()
        assert (
            await dicehall("admin", "suspend", rude.id, "--reason", "Rude", "--store", server.store)
        ).exit_code == 0
        server.start()
        with pytest.raises(Refused, match="suspended"):
            await connect(server, token=rude.token)
        other = await connect(server, token=other.token)
        await other.until(lambda: other.state["seats"][rude.seat]["left"])


async def test_the_command_makes_no_file_and_leaves_no_trace_in_redis(
    redis_server, postgres_server, tmp_path
):
    assert "There is no" in await refusal("admin", "staff", "--store", tmp_path / "typo.db")
    assert list(tmp_path.iterdir()) == []
    store = "--store", redis_server.new_database()
    assert "--database" in await refusal("admin", "staff", *store)
    listed = await dicehall("admin", "staff", *store, "--database", postgres_server.new_database())
    assert "Nobody is staff" in listed.output
    with redis_server.client(store[1].rpartition("/")[2]) as redis:
        assert redis.keys() == []
