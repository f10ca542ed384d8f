import asyncio

import pytest
from redis.asyncio import Redis

from dicehall_matchmaking.matchmaker import Matchmaker
from dicehall_matchmaking.memory import MemoryQueues
from dicehall_matchmaking.queue import Ticket
from dicehall_matchmaking.redis import RedisQueues
from tests.harness import until

EPOCH = 1_800_000_000_000_000
TICKETS = [Ticket(EPOCH + n, f"t{9 - n}", f"p{n}", "q") for n in range(6)]


@pytest.fixture
async def run_script(redis_server):
    async with Redis.from_url(redis_server.new_database()) as client:
        yield lambda source, keys, values: client.eval(source, len(keys), *keys, *values)


@pytest.fixture(params=["memory", "redis"])
async def queues(request, run_script):
    queues = RedisQueues(run_script, lease_ms=60_000) if request.param == "redis" else MemoryQueues()
    assert [await queues.put(ticket) for ticket in reversed(TICKETS)] == [1, 2, 3, 4, 5, 6]
    return queues


class Table:
    def __init__(self, ended=(), opens=True):
        self.ended, self.opens = ended, opens
        self.seated, self.released = [], []

    async def reserve(self, ticket):
        return None if ticket in self.ended else ticket

    async def open(self, reservations):
        self.seated = reservations if self.opens else []
        return self.opens

    async def release(self, reservation):
        self.released.append(reservation)


async def test_the_oldest_are_taken_first_and_only_as_a_whole_table(queues):
    assert await queues.put(TICKETS[0]) == 6
    await queues.remove(TICKETS[1])
    await queues.remove(TICKETS[1])
    takes = await asyncio.gather(queues.take("q", 3, 3), queues.take("q", 3, 3), queues.take("other", 1, 1))
    assert sorted(takes) == [[], [], [TICKETS[0], *TICKETS[2:4]]]
    assert await queues.renew("q", TICKETS) == TICKETS[:4]
    assert await queues.waiting("q") == 2


@pytest.mark.parametrize("table", [{"ended": TICKETS[1:2]}, {"opens": False}])
async def test_when_a_table_falls_through_its_players_keep_their_places(queues, table):
    table = Table(**table)
    assert await Matchmaker(queues).fill_table("q", 3, table)
    remaining = [ticket for ticket in TICKETS if ticket not in table.ended]
    assert (table.seated, table.released) == ([], remaining[:-3])
    assert await queues.take("q", 1, 6) == remaining


async def test_starting_now_takes_along_only_those_who_have_waited(queues):
    table = Table(ended=TICKETS[:1])
    await Matchmaker(queues).start_now(TICKETS[4], 4, EPOCH + 1, table)
    assert table.seated == [TICKETS[1], TICKETS[4]]
    assert await queues.take("q", 1, 6) == [TICKETS[2], TICKETS[3], TICKETS[5]]


async def test_a_shared_ticket_lapses_unless_it_is_renewed(run_script):
    brief, queues = RedisQueues(run_script, lease_ms=1500), RedisQueues(run_script, lease_ms=60_000)
    # The one to be renewed goes in first, so it would otherwise be the first to lapse.
    for ticket in reversed(TICKETS[:2]):
        await brief.put(ticket)

    async def one_is_left():
        assert await queues.renew("q", TICKETS[1:2]) == []
        return await queues.waiting("q") == 1

    await until(one_is_left)
    assert await queues.take("q", 1, 2) == TICKETS[1:2]
