"""A tournament from its start to its standings."""

import asyncio
from collections import Counter

from dicehall_engine.proof import verify
from tests.accounts.callers import refusal
from tests.harness import until


async def test_rounds_follow_each_other_and_the_standings_add_up(event):
    cup = await event(5, players=3, rounds=2, final=True, break_seconds=60)
    await cup.start()
    points = Counter()
    for round in (1, 2):
        await cup.play(round)
        for each in cup.entrants:
            ranks, seat = each.socket.state["ranks"], each.socket.seat
            points[each.id] += sum(rank > ranks[seat] for rank in ranks) + (ranks.count(ranks[seat]) - 1) / 2
        shown = await cup.until(phase="break", round=round)
        assert {each["id"]: each["points"] for each in shown["standings"]} == points
        assert [seat["bot"] for table in cup.tables(round) for seat in table["seats"]].count(True) == 1
        cup.order("start")

    leaders = [each["id"] for each in shown["standings"][:3]]
    finalists = [each for each in cup.entrants if each.id in leaders]
    await cup.play(3, finalists)
    end = await cup.until(status="finished")
    assert [seat["id"] for seat in finalists[0].socket.state["seats"]] == leaders
    ranks = dict(zip(leaders, finalists[0].socket.state["ranks"], strict=True))
    assert [ranks[each["id"]] for each in end["standings"][:3]] == sorted(ranks.values())
    assert [each["rank"] for each in end["standings"]] == [1, 2, 3, 4, 5]
    assert (end["is_final"], end["ending"], end["tie_breaks"][0]) == (True, False, "final")


async def test_the_least_that_can_be_asked_for_is_played_even_if_nobody_comes(site, people):
    organiser, *entrants = await people(4)
    made = organiser.call("POST", "tournaments", {"game": "snakes", "players": 2, "rounds": 1})
    assert (made.status_code, made.json()["status"]) == (201, "waiting")
    path = f"tournaments/{made.json()['code']}"
    for each in entrants:
        assert refusal(organiser.call("POST", f"{path}/start")) == (409, "too_few")
        each.ok("POST", f"{path}/entries")
        await each.socket.close()
    await organiser.socket.ask("tournament", "track", tournament=made.json()["code"].lower())
    assert organiser.ok("POST", f"{path}/start")["status"] == "playing"
    await organiser.socket.hear("tournament", status="finished")
    assert [each["played"] for each in organiser.ok("GET", path)["standings"]] == [1, 1, 1]


async def test_a_knockout_halves_the_field_until_one_is_left(site, event):
    cup = await event(5, format="knockout", break_seconds=60)
    assert cup.show()["rounds"] == 3
    await cup.start()
    going, fallen = cup.entrants, []
    for round, left in enumerate((3, 2, 1), 1):
        await cup.play(round, going)
        shown = await cup.until(round=round, phase="break" if left > 1 else "over")
        states = cup.states()
        out = [each for each in going if states[each.id] == "out"]
        assert all(each.socket.state["ranks"][each.socket.seat] == 2 for each in out)
        going, fallen = [each for each in going if each not in out], [{each.id for each in out}, *fallen]
        assert (len(going), shown["rounds"]) == (left, 3)
        site.clock.advance(60)
    order = [each["id"] for each in shown["standings"]]
    assert [order[0], set(order[1:2]), set(order[2:3]), set(order[3:])] == [going[0].id, *fallen]


async def test_at_the_limit_the_lap_is_finished_and_the_record_verifies(site, event):
    cup = await event(4, game="ludo", options={"start_out": True}, players=4, rounds=1, round_seconds=90)
    await cup.start()
    first = cup.entrants[0].socket
    await asyncio.gather(
        *(each.socket.play(lambda me=each.socket: me.turn["id"] > 100) for each in cup.entrants)
    )
    site.clock.move_to(cup.show()["until"])
    await first.until(lambda: first.state["last_lap"])
    assert refusal(cup.organiser.call("POST", f"{cup.path}/extend", {"seconds": 9})) == (409, "wrong_phase")
    await cup.play(1)

    record = cup.organiser.ok("GET", f"matches/{first.match}")
    assert list(verify(record).ranks) == first.events("time_up")[0]["ranks"] == first.state["ranks"]
    assert await first.refusal("rematch") == "illegal_move"
    end = await cup.until(status="finished", best_play_pending=False)
    assert end["best_play"]["loss"] == min(
        each["loss"] for each in end["standings"] if each["loss"] is not None
    )


async def test_someone_absent_is_played_for_and_dropped_after_two_rounds_but_may_come_back(
    site, event, connect
):
    cup = await event(4, rounds=4, break_seconds=60)
    gone, *present = cup.entrants
    await gone.socket.close()
    for round in (1, 2, 3):
        cup.order("start")
        await present[0].seated(round)
        await present[0].socket.settle()
        site.clock.advance(3)
        await cup.play(round, present)
        await cup.until(phase="break", round=round)
        assert cup.states()[gone.id] == ("in" if round == 1 else "dropped")
    assert gone.ok("GET", cup.path)["me"]["entrant"]["played"] == 2

    gone.socket = await connect(site.b, token=gone.token)
    assert cup.enter(gone) == "in"
    cup.order("start")
    await gone.seated(4)


async def test_a_ticket_a_lobby_and_bots_are_given_up_but_other_people_are_not(event, people):
    cup = await event(4, rounds=1)
    queued, hosting, alone, engaged = (each.socket for each in cup.entrants)
    (rival,) = await people(1)
    await queued.ask("queued", "queue", game="ludo", players=4)
    lobby = (await hosting.ask("snapshot", "create", game="ludo", players=4))["match"]
    practice = (await alone.ask("snapshot", "create", game="ludo", players=2, turn_seconds=0))["match"]
    await alone.ask("update", "fill")
    duel = await engaged.ask("snapshot", "create", game="ludo", players=2, turn_seconds=0)
    await rival.socket.ask("snapshot", "join", code=duel["code"])

    cup.order("start")
    await cup.play(1, cup.entrants[:3])
    end = await cup.until(status="finished")
    assert engaged.match == duel["match"]
    assert next(each["points"] for each in end["standings"] if each["id"] == engaged.id) == 0
    await until(lambda: not rival.ok("GET", "queues")["queues"])
    await until(lambda: rival.ok("GET", f"matches/{lobby}")["state"]["seats"][0] is None)
    await until(lambda: rival.ok("GET", f"matches/{practice}")["state"]["seats"][0]["left"])


async def test_someone_who_has_finished_watches_another_table_and_is_called_back(event):
    cup = await event(4, rounds=2)
    await cup.entrants[0].socket.send("visibility", visible=False)
    await cup.entrants[0].socket.settle()
    await cup.start()
    await cup.entrants[0].socket.hear("notification", kind="tournament", path=f"/tournament/{cup.code}")
    early = [each for each in cup.entrants if each.fixture()["table"] == 1]
    await cup.play(1, early)
    await cup.until(tables_playing=1)
    live, over = cup.tables(1)
    assert (live["state"]["status"], over["over"], over["state"]) == ("playing", True, None)
    assert (await early[0].socket.ask("snapshot", "watch", match=live["match"]))["seat"] is None
    await cup.play(1, [each for each in cup.entrants if each not in early])
    await early[0].seated(2)
    assert early[0].socket.seat is not None
