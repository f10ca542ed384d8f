"""Skill, rankings and the bot league, through sockets and routes."""

import asyncio
import contextlib

import httpx
import pytest

from dicehall_client import Disconnected, connect
from dicehall_server.ratings.tables import WEEK
from tests.harness import MovedClock, Server, until


@pytest.fixture(scope="module", params=["embedded", "redis"])
def servers(request):
    clock = MovedClock()
    # A Thursday, so that the weekly ranking cannot start afresh before it is read.
    clock.move_to((clock.now() // WEEK + 1) * WEEK)
    shared = {}
    if request.param == "redis":
        shared["store"] = request.getfixturevalue("redis_server").new_database()
        shared["database"] = request.getfixturevalue("postgres_server").new_database()
    with contextlib.ExitStack() as running:
        flags = "--bot-delay", 0, "--exempt-address", "127.0.0.1"
        started = [
            running.enter_context(Server(*flags, **shared, clock=clock)) for _ in range(1 + bool(shared))
        ]
        yield started[0], started[-1]


async def get(server, path, client=None):
    headers = {"Authorization": f"Bearer {client.token}"} if client else {}
    return await asyncio.to_thread(
        httpx.get, f"{server.url}/api/{path}", headers=headers, trust_env=False, timeout=30
    )


async def play(client):
    async for turn in client.turns():
        await (client.move(turn.tokens[0]) if turn.tokens else client.roll())


async def test_programs_and_people_queue_apart_and_only_people_have_skill(servers):
    a, b = servers

    async def read(path, client=None):
        return (await get(b, path, client)).json()

    async with (
        connect(a.url, program=True) as robot,
        connect(b.url, program=True) as automaton,
        connect(a.url) as asha,
        connect(b.url) as ben,
    ):
        # With four tokens: a quick match may offer Asha no choice, and then gives her no Skill.
        waiting = [asyncio.create_task(each.queue("ludo", 2)) for each in (robot, asha)]

        async def one_person_waits():
            return [queue["waiting"] for queue in (await read("queues"))["queues"]] == [1]

        await until(one_person_waits)
        await automaton.queue("ludo", 2)
        await ben.queue("ludo", 2)
        await asyncio.gather(*waiting)
        assert robot.match == automaton.match != asha.match == ben.match
        assert [seat.program for seat in (*robot.state.seats, *asha.state.seats)] == [
            True,
            True,
            False,
            False,
        ]
        await asyncio.gather(*map(play, (robot, automaton, asha, ben)))

        async def counted():
            ranked = (await read("rankings?league=programs"))["players"]
            return ranked and (await read("me/skill", asha))["matches"]

        await until(counted, 90)
        skill = await read("me/skill", asha)
        assert 0 <= skill["skill"] <= 100 and skill["margin"] > 0 and skill["trend"] == [skill["skill"]]
        assert (await read("me/skill", robot))["matches"] == 0
        for path, pair in (
            ("rankings?period=week", (asha, ben)),
            ("rankings?league=programs", (robot, automaton)),
        ):
            ranking = await read(path, pair[0])
            assert [each["id"] for each in ranking["players"]] == [
                each.id for each in sorted(pair, key=lambda each: each.state.ranks[each.seat])
            ]
            assert ranking["me"] in ranking["players"] and ranking["me"]["id"] == pair[0].id
        assert [each["id"] for each in (await read("me/rankings", asha))["players"]] == [asha.id]
        export = await read("me/export", asha)
        assert (len(export["ratings"]), export["skill"][0]["career"]["matches"]) == (2, 1)

    async with connect(b.url, token=robot.token) as undeclared:
        await undeclared.create("ludo", 2)
        assert undeclared.state.seats[0].program
    with pytest.raises(Disconnected, match="a person's"):
        async with connect(a.url, token=asha.token, program=True):
            pass


async def test_bad_questions_are_refused(servers):
    for path, status in (("rankings?period=year", 400), ("rankings?league=x", 400), ("me/skill", 401)):
        assert (await get(servers[0], path)).status_code == status
