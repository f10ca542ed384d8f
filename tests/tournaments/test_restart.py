"""A server that starts does no work for matches until every feature is there to hear of it."""

import asyncio
import signal

from tests.accounts.callers import BEHIND_PROXY
from tests.faults.alterations import die_before_archiving, start_slowly
from tests.harness import MovedClock, Server
from tests.server.conftest import Site
from tests.tournaments.conftest import Event, Person


async def test_a_table_that_waits_to_be_archived_when_the_server_starts_is_scored(connect):
    with Server(*BEHIND_PROXY, clock=MovedClock(), alteration=die_before_archiving) as server:
        people = [Person(Site(server, server), await connect(server)) for _ in range(3)]
        event = await Event(people[0], people, players=3, rounds=1).start()
        await asyncio.gather(*(each.play(1) for each in people), return_exceptions=True)
        assert server.process.wait(30) == -signal.SIGKILL

        server.clock.advance(5)
        server.alteration = start_slowly
        server.start()

        shown = await event.until(status="finished")
        assert [each["played"] for each in shown["standings"]] == [1, 1, 1]
