import asyncio

from dicehall_matchmaking.memory import MemoryQueues
from dicehall_matchmaking.queue import Ticket
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.roster import Player
from dicehall_server.seating.waiting import Waiting
from dicehall_server.storage.live.peers import Peers
from dicehall_server.wire.replies import Wanted
from tests.harness import until
from tests.matchmaking.test_queues import EPOCH, Table


async def test_a_lost_ticket_is_put_back_and_one_that_is_slow_to_seat_is_not():
    queues, policy, tasks, table, asked = MemoryQueues(), Policy(), Tasks(), Table(), []
    database_answers = asyncio.Event()

    async def kept_apart(players):
        asked.append(players)
        await database_answers.wait()
        return set()

    policy.kept_apart = kept_apart
    waiting = Waiting(Wanted("snakes", 2, {}), False, queues, policy, lambda *_: table, None, Peers(), tasks)
    *slow, lost = tickets = [Ticket(EPOCH + n, f"t{n}", f"p{n}", waiting.name) for n in range(3)]
    for ticket in tickets:
        waiting.add(ticket, Player(ticket.player))
    for ticket in slow:
        await waiting.put(ticket)
    await until(lambda: asked)

    for _ in range(3):
        await asyncio.wait_for(waiting.renew(), 30)
    assert (len(asked), await queues.ends(waiting.name, 3)) == (1, [lost])
    database_answers.set()
    await until(lambda: table.seated == slow)
    await tasks.stop()
