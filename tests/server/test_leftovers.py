"""What an outage, a crash or an earlier match leaves behind must not act for a player."""

import contextlib
import resource
import sys

import httpx
import pytest

from dicehall_server.seating.roster import Roster
from tests.harness import Server, play_out, until
from tests.server.tables import QUICK, private_table, public_table

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")


def lose_hints():
    """Tells nobody of a new seat, like a process that dies just after storing one."""
    Roster.moved = lambda *args, **options: None


@contextlib.contextmanager
def full_disk(server):
    """No file may be written past its first 2 KiB, which leaves room for the server's output alone."""
    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (2048, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)


def get(server, path):
    return httpx.get(server.url + path, verify=False, trust_env=False, timeout=30)


async def test_the_ticket_that_led_to_a_match_does_not_return_when_the_match_is_deleted(connect):
    brief = ("--keep-match-days", 0.00001, "--rematch-seconds", 0, "--turn-seconds", 0.01, "--bot-delay", 0)
    with Server(*brief) as server:
        people = await public_table([server] * 2, connect)
        for person in people:
            await person.close()
        await until(lambda: get(server, f"/api/matches/{people[0].match}").status_code == 404)
        returned = await connect(server, token=people[0].token)
        assert (returned.welcome["match"], returned.welcome["ticket"]) == (None, None)


@linux_only
async def test_a_ticket_ends_with_a_socket_that_closes_during_an_outage(connect):
    with Server() as server:
        goer = await connect(server)
        await goer.ask("queued", "queue", game="ludo", players=2)
        with full_disk(server):
            await goer.close()
            await until(lambda: not get(server, "/api/queues").json()["queues"])
        await until(lambda: get(server, "/readyz").is_success)
        stranger = await connect(server)
        assert (await stranger.ask("queued", "queue", game="ludo", players=2))["waiting"] == 1


@linux_only
async def test_a_hello_that_an_outage_kept_unanswered_may_reconnect(connect):
    with Server("--hello-seconds", 3) as server, full_disk(server):
        newcomer = await connect(server, hello=False)
        assert await newcomer.refusal("hello", protocol=1) == "unavailable"
        assert await newcomer.closed() == 1013


async def test_a_rematch_reaches_its_players_when_its_maker_tells_nobody(connect):
    with Server(alteration=lose_hints) as server:
        people = await private_table([server] * 2, connect, options=QUICK)
        await play_out(*people)
        for person in people:
            await person.ask("update", "rematch")
        for person in people:
            await person.until(lambda person=person: person.state["round"] == 2)
