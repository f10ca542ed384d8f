"""Tests here run on the embedded store, and on two processes with Redis and PostgreSQL."""

import pytest

from tests.accounts.callers import Caller
from tests.harness import MovedClock
from tests.harness.push_service import PushService
from tests.server.conftest import running


@pytest.fixture(scope="module")
def services():
    """The only push services that these servers may reach."""
    with PushService() as one, PushService() as another:
        yield one, another


@pytest.fixture(scope="module", params=["embedded", "redis"])
def site(request, services):
    allowed = ",".join(each.url for each in services)
    flags = ("--bot-delay", 0, "--trusted-proxy", "127.0.0.1", "--push-service", allowed)
    with running(request, *flags, clock=MovedClock()) as site:
        yield site


class Person(Caller):
    def __init__(self, site, socket):
        super().__init__(site.a, site.b, token=socket.token)
        self.socket, self.id = socket, socket.id

    def ask(self, other):
        self.ok("POST", "me/friends", {"code": other.ok("GET", "me/friends")["code"]})

    def befriend(self, other):
        self.ask(other)
        other.ok("POST", "me/friends", {"player": self.id})

    def friends(self):
        return {each["id"]: each for each in self.ok("GET", "me/friends")["friends"]}

    def waiting(self, what):
        return self.ok("GET", "me/invitations")[what]

    def challenge(self, other, **terms):
        return self.ok("POST", "me/challenges", {"player": other.id, "game": "snakes"} | terms)["id"]


@pytest.fixture
def people(site, connect):
    """`await people("Ann", "Bo")` connects them, each to the next process."""

    async def people(*names):
        return [Person(site, await connect(site[index], name=name)) for index, name in enumerate(names)]

    return people
