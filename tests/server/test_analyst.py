import asyncio

import pytest

from dicehall_engine import Refusal
from dicehall_server.runtime.analyst import MOST_ADDRESSES, MOST_FROM_AN_ADDRESS, Analyst
from dicehall_server.runtime.limits import Address


@pytest.fixture
def analyst():
    analyst = Analyst()
    yield analyst
    analyst.stop()


def ask(analyst, address, number):
    return asyncio.create_task(analyst.run(Address(address, False), abs, -number))


async def test_a_busy_address_delays_only_itself(analyst):
    jobs = [ask(analyst, "busy", number) for number in range(MOST_FROM_AN_ADDRESS)]
    too_many, other = ask(analyst, "busy", 50), ask(analyst, "other", 99)
    with pytest.raises(Refusal, match="busy with other analysis"):
        await too_many
    answers = [await each for each in asyncio.as_completed([*jobs, other])]
    assert answers == [0, 99, *range(1, MOST_FROM_AN_ADDRESS)]


async def test_the_addresses_that_wait_are_bounded_and_forgotten(analyst):
    for _ in range(2):
        jobs = [ask(analyst, f"address {number}", number) for number in range(MOST_ADDRESSES + 1)]
        *answers, last = await asyncio.gather(*jobs, return_exceptions=True)
        assert answers == list(range(MOST_ADDRESSES))
        assert last.code == "unavailable"
