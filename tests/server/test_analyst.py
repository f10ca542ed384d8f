import asyncio
import os
from pathlib import Path

import httpx
import pytest

from dicehall_engine import Refusal
from dicehall_server.runtime.analyst import Analyst, Lane
from dicehall_server.runtime.limits import Address
from tests.harness import Server


@pytest.fixture
def lane():
    lane = Lane(processes=1, most=12, most_from_an_address=8)
    yield lane
    lane.stop()


def ask(lane, address, value, work=abs):
    return asyncio.create_task(lane.run(Address(address, False), work, value))


async def test_a_busy_address_delays_only_itself(lane):
    jobs = [ask(lane, "busy", number) for number in range(8)]
    too_many, other = ask(lane, "busy", 50), ask(lane, "other", 99)
    with pytest.raises(Refusal, match="busy with other analysis"):
        await too_many
    answers = [await each for each in asyncio.as_completed([*jobs, other])]
    assert answers == [0, 99, *range(1, 8)]


async def test_the_addresses_that_wait_are_bounded_and_forgotten(lane):
    for _ in range(2):
        jobs = [ask(lane, f"address {number}", number) for number in range(13)]
        *answers, last = await asyncio.gather(*jobs, return_exceptions=True)
        assert answers == list(range(12))
        assert last.code == "unavailable"


async def test_long_work_delays_neither_another_address_nor_its_own_quick_work(tmp_path):
    analyst, pipe = Analyst(), tmp_path / "pipe"
    os.mkfifo(pipe)
    endless = ask(analyst.long, "busy", pipe, Path.read_text)
    try:
        async with asyncio.timeout(60):
            assert await asyncio.gather(ask(analyst.long, "other", 1), ask(analyst.quick, "busy", 2)) == [
                1,
                2,
            ]
    finally:
        await asyncio.to_thread(pipe.write_text, "done")
        await endless
        analyst.stop()


async def test_a_whole_class_is_told_the_length_of_its_boards():
    with Server() as server:
        async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as client:
            boards = [{"board": "custom", "jumps": [[2, top]]} for top in range(30, 60)]
            questions = [{"game": "snakes", "players": 2, "options": board} for board in boards]
            answers = await asyncio.gather(*(client.post("/api/length", json=each) for each in questions))
    assert [each.status_code for each in answers] == [200] * 30
