from contextlib import ExitStack

import pytest

from dicehall_server.runtime.clock import DAY
from dicehall_server.storage.live.address import open_store
from tests.accounts.callers import BEHIND_PROXY, PUBLIC_URL, Caller
from tests.accounts.mailroom import Mailroom
from tests.harness import MovedClock, Server

STORES = ["embedded", "redis"]


@pytest.fixture(scope="module")
def mailroom():
    with Mailroom() as running:
        yield running


@pytest.fixture(scope="module")
def sites(redis_server, postgres_server, mailroom):
    """For each store its processes: one on the embedded store, two on Redis, and two with PostgreSQL."""
    flags = ("--mail", mailroom.url, "--public-url", PUBLIC_URL, "--bot-delay", 0, *BEHIND_PROXY)
    flags += ("--max-address-mails", 8, "--max-address-mail-codes", 25, "--log-level", "debug")
    clock = MovedClock()
    # The start of a day, so that no check-in falls due again during a test.
    clock.move_to((clock.now() // DAY + 1) * DAY)
    shared = redis_server.new_database()
    servers = [Server(*flags, store=store, clock=clock) for store in (None, shared, shared)]
    both = {"store": redis_server.new_database(), "database": postgres_server.new_database()}
    servers += [Server(*flags, **both, clock=clock), Server(*flags, **both, clock=clock)]
    with ExitStack() as stack:
        for server in servers:
            stack.push(server.start(wait=False))
        for server in servers:
            server.wait_until_up()
        yield {"embedded": servers[:1], "redis": servers[1:3], "postgres": servers[3:]}
        for server in servers:
            assert "@example.org" not in server.output


@pytest.fixture(params=[*STORES, "postgres"])
def servers(request, sites):
    return sites[request.param]


@pytest.fixture
def guest(servers):
    return Caller.guest(*servers)


@pytest.fixture(params=STORES)
def store_address(request, tmp_path, redis_server):
    return redis_server.new_database() if request.param == "redis" else str(tmp_path / "dicehall.db")


@pytest.fixture
async def store(store_address, clock):
    """An empty store in this process, for tests that move the clock."""
    opened = await open_store(store_address, clock)
    yield opened
    await opened.close()
