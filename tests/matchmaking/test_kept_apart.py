import asyncio
import itertools
import random

from dicehall_matchmaking.matchmaker import LOOK_AHEAD, Matchmaker
from dicehall_matchmaking.queue import Ticket
from tests.matchmaking.test_queues import EPOCH, TICKETS, Table, queues, run_script  # noqa: F401


def apart(*pairs):
    async def among(players):
        return {frozenset(pair) for pair in pairs if set(pair) <= set(players)}

    return among


async def fill(matchmaker, size, queue="q"):
    tables = []
    while await matchmaker.fill_table(queue, size, table := Table()):
        tables += [[ticket.player for ticket in table.seated]] if table.seated else []
    return tables


async def test_those_kept_apart_keep_their_places(queues):  # noqa: F811
    matchmaker = Matchmaker(queues, apart(("p0", "p1"), ("p0", "p2"), ("p4", "p5")))
    assert await fill(matchmaker, 2) == [["p0", "p3"], ["p1", "p2"]]
    assert await queues.take("q", 1, 6) == TICKETS[4:]


async def test_starting_now_takes_along_nobody_who_is_kept_apart(queues):  # noqa: F811
    table = Table()
    await Matchmaker(queues, apart(("p4", "p0"))).start_now(TICKETS[4], 3, EPOCH + 1, table)
    assert (table.seated, table.released) == ([TICKETS[1], TICKETS[4]], TICKETS[:1])
    assert await queues.take("q", 1, 1) == TICKETS[:1]


async def test_a_crowd_who_all_block_each_other_holds_nobody_up(queues):  # noqa: F811
    tickets = [Ticket(EPOCH + n, f"c{n}", f"c{n}", "crowd") for n in range(3 * LOOK_AHEAD)]
    for ticket in tickets:
        await queues.put(ticket)
    matchmaker = Matchmaker(queues, apart(*itertools.combinations([each.player for each in tickets[:-1]], 2)))
    assert await fill(matchmaker, 2, "crowd") == [["c0", tickets[-1].player]]


async def test_rival_matchmakers_lose_nobody_and_seat_no_pair_that_is_kept_apart(queues):  # noqa: F811
    luck = random.Random(1)
    for size in (2, 3, 4):
        players = [f"{size}-{n}" for n in range(40)]
        pairs = luck.sample(list(itertools.combinations(players, 2)), 150)
        for n, player in enumerate(players):
            await queues.put(Ticket(EPOCH + n, player, player, f"q{size}"))
        filled = await asyncio.gather(
            *(fill(Matchmaker(queues, apart(*pairs)), size, f"q{size}") for _ in range(3))
        )
        tables, left = list(itertools.chain(*filled)), await queues.take(f"q{size}", 1, 40)
        assert sorted([*itertools.chain(*tables), *(each.player for each in left)]) == sorted(players)
        assert not any(set(pair) <= set(table) for pair in pairs for table in tables)
        assert len(left) <= 2 * size
