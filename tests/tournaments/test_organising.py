"""What an organiser can do, and what everyone else cannot."""

import asyncio
import csv
import io

import pytest

from dicehall_client import Refused, connect
from tests.accounts.callers import Caller, at_once, refusal


async def test_a_pause_stops_the_clock_and_the_tables_and_keeps_the_seats(site, event):
    cup = await (await event(3, players=3, rounds=1, round_seconds=100)).start()
    mover = next(each.socket for each in cup.entrants if each.socket.on_turn)
    left = cup.order("pause")["remaining"]
    await mover.until(lambda: mover.state["paused"])
    assert await mover.refusal("roll", turn=mover.turn["id"]) == "illegal_move"
    assert await mover.refusal("queue", game="snakes", players=2) == "already_seated"
    assert await mover.refusal("unpause") == "not_host"
    site.clock.advance(1000)
    assert cup.order("extend", seconds=50)["remaining"] == left + 50_000

    resumed = cup.order("resume")
    assert resumed["phase"] == "round"
    assert left + 20_000 < resumed["until"] - resumed["now"] <= left + 50_100
    await mover.until(lambda: not mover.state["paused"])


async def test_ending_lets_the_lap_finish_and_count(event):
    cup = await (await event(3, players=3, rounds=5, options={})).start()
    cup.order("pause")
    assert cup.order("end")["phase"] == "last_lap"
    for each in cup.entrants:
        await each.socket.until(lambda me=each.socket: me.state["last_lap"] and not me.state["paused"])
    await cup.play(1)
    end = await cup.until(status="finished")
    assert (end["ending"], end["round"], sum(each["points"] for each in end["standings"])) == (True, 1, 3)
    assert cup.order("end")["version"] == end["version"]
    assert refusal(cup.organiser.call("POST", f"{cup.path}/start")) == (409, "wrong_phase")


async def test_a_pause_that_is_forgotten_ends_the_tournament(site, event):
    cup = await (await event(3, players=3, rounds=2, break_seconds=60)).start()
    await cup.play(1)
    await cup.until(phase="break")
    cup.order("pause")
    site.clock.advance(86_400)
    assert (await cup.until(status="finished"))["round"] == 1


async def test_many_taps_enter_once_and_start_once(event):
    cup = await event(4)
    at_once([lambda: cup.enter(cup.organiser)] * 4)
    at_once([lambda: cup.order("start")] * 4)
    shown = cup.show()
    assert (shown["entrants"], shown["round"], shown["tables"]) == (5, 1, 3)


async def test_only_the_organiser_gives_orders(event):
    cup = await event(3)
    one, other, _ = cup.entrants
    asked = [("POST", what) for what in ("start", "pause", "resume", "extend", "call-time", "end")]
    for method, what in [*asked, ("PATCH", f"entries/{one.id}"), ("DELETE", f"entries/{other.id}")]:
        assert refusal(one.call(method, f"{cup.path}/{what}", {"seconds": 5})) == (403, "not_organiser")
    assert refusal(cup.organiser.call("POST", f"{cup.path}/pause")) == (409, "wrong_phase")
    assert refusal(cup.organiser.call("DELETE", f"{cup.path}/entries/nobody")) == (404, "not_found")


async def test_entrants_are_renamed_removed_and_admitted_late_and_can_withdraw(event, people):
    cup = await event(5, players=3, rounds=2, break_seconds=60)
    renamed, removed, quitter, stayer, early = cup.entrants
    early.ok("DELETE", f"{cup.path}/entries/me")
    cup.entrants.remove(early)
    cup.organiser.ok("PATCH", f"{cup.path}/entries/{renamed.id}", {"name": " Asha  K "})
    await cup.start()
    assert renamed.socket.state["seats"][renamed.socket.seat]["name"] == "Asha K"

    cup.organiser.ok("DELETE", f"{cup.path}/entries/{removed.id}")
    quitter.ok("DELETE", f"{cup.path}/entries/me")
    for each in (removed, quitter):
        await each.socket.hear("left")
    assert refusal(removed.call("POST", f"{cup.path}/entries")) == (409, "removed")
    assert cup.enter(early) == "applying"
    assert [each["id"] for each in cup.show()["applicants"]] == [early.id]
    assert [each["id"] for each in cup.show()["removed"]] == [removed.id]
    assert [stayer.ok("GET", cup.path)[private] for private in ("applicants", "removed")] == [[], []]
    heard = len(early.socket.heard)
    cup.organiser.ok("PATCH", f"{cup.path}/entries/{early.id}", {"admit": True})
    await early.socket.hear("changed", heard, what="tournaments")

    await cup.play(1, [renamed, stayer])
    await cup.until(phase="break")
    assert cup.states() == {renamed.id: "in", stayer.id: "in", early.id: "in", quitter.id: "withdrawn"}
    assert cup.enter(*await people(1)) == "applying"
    assert cup.order("start")["applicants"] == []
    await early.seated(2)
    assert {seat["id"] for seat in early.socket.state["seats"]} == {renamed.id, stayer.id, early.id}
    assert refusal(cup.organiser.call("POST", f"{cup.path}/entries")) == (409, "entries_closed")


async def test_the_rule_shown_for_latecomers_is_the_one_in_force_and_the_organiser_need_not_ask(
    event, people
):
    cup = await (await event(3, format="knockout", latecomers="welcome")).start()
    early, late = await people(2)
    assert (cup.show()["latecomers"], cup.enter(early), cup.enter(cup.organiser)) == ("ask", "applying", "in")
    cup.organiser.ok("DELETE", "me")
    assert late.ok("GET", cup.path)["latecomers"] == "refuse"
    assert refusal(late.call("POST", f"{cup.path}/entries")) == (409, "entries_closed")


async def test_names_stay_text_in_the_results(event):
    names = ["=HYPERLINK(1)", "a;+1", "007", 'Zoë, "Z"', "@home"]
    cup = await event(len(names))
    for each, name in zip(cup.entrants, names, strict=True):
        each.ok("PATCH", "me", {"name": name})
    cup.enter(cup.organiser)
    answer = Caller(*cup.organiser.servers).call("GET", f"{cup.path}/results.csv")
    assert answer.headers["content-type"].startswith("text/csv")
    found = [row["name"] for row in csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))]
    assert found[:-1] == ["'=HYPERLINK(1)", "a;'+1", "'007", 'Zoë, "Z"', "'@home"]


async def test_a_deleted_account_keeps_its_result_and_loses_its_name(event):
    cup = await (await event(3, players=3, rounds=2, break_seconds=60)).start()
    gone, *others = cup.entrants
    cup.organiser.ok("PATCH", f"{cup.path}/entries/{gone.id}", {"name": "Full Name"})
    await cup.play(1)
    await cup.until(phase="break")
    kept = gone.ok("GET", "me/export")["tournaments"]
    assert ([each["code"] for each in kept["tournaments"]], kept["names_given"]) == (
        [cup.code],
        {cup.code: "Full Name"},
    )

    gone.ok("DELETE", "me")
    row = next(each for each in cup.order("start")["standings"] if each["id"] == gone.id)
    assert (row["name"], row["played"]) == ("", 1)
    cup.order("pause")
    cup.organiser.ok("DELETE", "me")
    cup.organiser = others[0]
    await cup.until(paused=False, organiser=None)
    for each in others:
        await each.seated(2)
    assert [seat["bot"] for seat in others[0].socket.state["seats"]] == [False, False, True]


async def test_the_python_client_takes_part(site, event):
    cup = await event(0, players=3, rounds=2)

    async def take_part(server):
        async with connect(server.url) as client:
            with pytest.raises(Refused, match="No tournament has that code"):
                await anext(client.tournament("AAAAAAA"))
            rounds = []
            async for fixture in client.tournament(cup.code):
                rounds.append(fixture.round)
                async for _ in client.turns():
                    await client.roll()
            return rounds

    playing = asyncio.gather(*(take_part(site[index]) for index in range(3)))
    await cup.until(entrants=3)
    cup.order("start")
    assert await playing == [[1, 2]] * 3
    assert cup.show()["status"] == "finished"
