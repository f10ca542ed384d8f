"""Tests here run on the embedded store, and on two processes with Redis and PostgreSQL."""

import asyncio

import pytest

from tests.accounts.callers import BEHIND_PROXY, SPRINT, Caller
from tests.harness import MovedClock, until
from tests.server.conftest import running

QUICK = {"game": "snakes", "options": SPRINT, "round_seconds": 600, "break_seconds": 0, "turn_seconds": 120}


@pytest.fixture(scope="module", params=["embedded", "redis"])
def site(request):
    with running(request, "--bot-delay", 0, *BEHIND_PROXY, clock=MovedClock()) as site:
        yield site


class Person(Caller):
    def __init__(self, site, socket):
        super().__init__(site.a, site.b, token=socket.token)
        self.socket, self.id = socket, socket.id

    def fixture(self):
        return (self.socket.state or {}).get("tournament", {})

    async def seated(self, round):
        await self.socket.until(lambda: self.fixture().get("round") == round)

    async def play(self, round):
        await self.seated(round)
        await self.socket.play(stop=lambda: self.fixture()["round"] != round)


class Event:
    """A tournament, as its organiser runs it."""

    def __init__(self, organiser, entrants, **wish):
        self.organiser, self.entrants = organiser, entrants
        self.code = organiser.ok("POST", "tournaments", QUICK | {"players": 2} | wish)["code"]
        self.path = f"tournaments/{self.code}"
        for each in entrants:
            self.enter(each)

    def enter(self, person):
        return person.ok("POST", f"{self.path}/entries")["me"]["state"]

    def order(self, what, **body):
        return self.organiser.ok("POST", f"{self.path}/{what}", body)

    def show(self):
        return self.organiser.ok("GET", self.path)

    def tables(self, round):
        return self.organiser.ok("GET", f"{self.path}/tables?round={round}")["tables"]

    def states(self):
        return {each["id"]: each["state"] for each in self.show()["standings"]}

    async def until(self, **wanted):
        def reached():
            shown = self.show()
            return wanted.items() <= shown.items() and shown

        return await until(reached)

    async def start(self):
        self.order("start")
        await asyncio.gather(*(each.seated(1) for each in self.entrants))
        return self

    async def play(self, round, people=None):
        await asyncio.gather(*(each.play(round) for each in people or self.entrants))


@pytest.fixture
def people(site, connect):
    """`await people(3)` connects that many, each to the next process."""

    async def people(count):
        return [Person(site, await connect(site[index])) for index in range(count)]

    return people


@pytest.fixture
def event(people):
    async def event(count, **wish):
        organiser, *entrants = await people(count + 1)
        return Event(organiser, entrants, **wish)

    return event
