"""One player's connection. It reads only while a method is awaited, so use it from one task at a time."""

import asyncio
import contextlib
import itertools
import secrets
from collections.abc import AsyncIterator, Callable
from urllib.parse import quote

import msgspec

from dicehall_client.link import Link
from dicehall_client.state import Fixture, Json, State, Turn, Update

RETRY_SECONDS = 0.5
LINK_LOST = "The connection was lost, so look at the state before asking again."


class Refused(Exception):
    """The server's `error`. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{message} ({code})")
        self.code, self.message = code, message


@contextlib.asynccontextmanager
async def connect(
    url: str,
    *,
    name: str | None = None,
    token: str | None = None,
    patience: float = 30,
    program: bool = False,
) -> AsyncIterator["Client"]:
    """Connect as a new guest, or as the player whose `token` this is, back in any seat that they hold.

    A connection that drops is made again for up to `patience` seconds, before Disconnected is raised.
    A `program` is labelled, queues only with other programs, and is rated in their league.
    """
    link = Link(url, name, token, patience, program)
    welcome = await link.open()
    try:
        client = Client(link, welcome)
        while welcome["match"] and not client.match:
            await client._receive()
        yield client
    finally:
        await link.close()


class Client:
    def __init__(self, link: Link, welcome: Json) -> None:
        self.id: str = welcome["player"]["id"]
        self.name: str = welcome["player"]["name"]
        self.token: str = welcome["token"]
        self.match: str | None = None
        self.seat: int | None = None
        """None while watching."""
        self.code: str | None = None
        """A private room's code."""
        self.seq = 0
        self._link = link
        self._refs = itertools.count()
        self._tracking: Json | None = None
        self._tournament_over = False
        self._fields: Json = {}
        self._state: State | None = None

    @property
    def state(self) -> State:
        if self._state is None:
            raise LookupError("This client follows no match: queue, create, join or watch first.")
        return self._state

    @property
    def seats(self) -> list[int]:
        """All the seats that this client plays: its own, and those from `add_seat`."""
        seats = enumerate(self.state.seats if self.seat is not None else ())
        return [number for number, seat in seats if seat and self.id in (seat.id, seat.owner)]

    @property
    def reconnections(self) -> int:
        return self._link.reconnections

    async def queue(
        self,
        game: str,
        players: int,
        options: Json | None = None,
        *,
        bots_after: float | None = None,
        level: str | None = None,
    ) -> None:
        """Wait for a public table. After `bots_after` seconds, bots of `level` take the free seats."""
        seated = self._seated_anew()
        queue: Json = {"type": "queue", "game": game, "players": players, "options": options}
        try:
            async with asyncio.timeout(bots_after):
                await self._ask(seated, queue)
        except TimeoutError:
            # Queueing again keeps the place, and restores a ticket that was lost with a connection.
            await self._ask(seated, queue, {"type": "fill", "level": level})

    async def create(
        self,
        game: str,
        players: int,
        options: Json | None = None,
        *,
        turn_seconds: float | None = None,
        lobby: bool = False,
    ) -> str:
        """Open a private room, and give its code. A `lobby` waits for `fill`, even when it is full."""
        wanted = {"game": game, "players": players, "options": options, "turn_seconds": turn_seconds}
        await self._ask(self._seated_anew(), {"type": "create", "lobby": lobby, **wanted})
        return self.code or ""

    async def join(self, code: str) -> None:
        """Sit down in a private room."""
        await self._ask(_is("snapshot"), {"type": "join", "code": code})

    async def take_seat(self, code: str, seat: int) -> None:
        """Sit in a free seat, a bot's (also in mid-match), or one that this player left."""
        await self._ask(_is("snapshot"), {"type": "take_seat", "code": code, "seat": seat})

    async def add_seat(self, name: str, seat: int | None = None) -> None:
        """Seat one more person, whom this client also plays."""
        await self.arrange("add_seat", name=name, seat=seat)

    async def reopen(self, code: str) -> None:
        """Go to the room's next match: its lobby, unless another round has begun."""
        await self._ask(_is("snapshot"), {"type": "reopen", "code": code})

    async def arrange(self, kind: str, **fields: object) -> None:
        """Send one of a room's other messages, such as `set_rules`, and return once it has been served.

        Some would act twice, so none is sent again: a lost link is refused as `unavailable`.
        """

        def served(message: Json) -> bool:
            if message["type"] == "welcome":
                raise Refused("unavailable", LINK_LOST)
            return bool(message["type"] == "pong")

        try:
            await self._ask(served, {"type": kind, **fields}, {"type": "ping"})
        except Refused as refusal:
            # Or else this ping's answer would be taken for the next one's.
            if refusal.message != LINK_LOST:
                await self._ask(served)
            raise

    async def fill(self, level: str | None = None) -> None:
        """As a room's host, start now with bots in the free seats."""
        await self._ask(lambda message: self.state.status != "waiting", {"type": "fill", "level": level})

    async def watch(self, match: str | None = None, *, code: str | None = None) -> None:
        """Follow a match, by its id or its room's code."""
        await self._ask(_is("snapshot"), {"type": "watch", "match": match, "code": code})

    async def leave(self) -> None:
        """Give up the seat, or stop watching."""
        await self._ask(_is("left"), {"type": "leave"})

    async def rematch(self) -> None:
        """Ask for another match at the same table, and wait until it starts."""
        await self._ask(self._seated_anew(), {"type": "rematch"})

    async def tournament(self, code: str) -> AsyncIterator[Fixture]:
        """Enter a tournament, and be seated for each round until it is over. Play each table with `turns`."""
        answer = await self._link.post(f"tournaments/{quote(code, safe='')}/entries?top=0", self.token)
        if "status" not in answer:
            raise Refused(answer["code"], answer["message"])
        self._tracking, self._tournament_over = {"type": "track", "tournament": answer["code"]}, False
        await self._link.send(self._tracking)
        given = None
        while not self._tournament_over:
            fixture = self.state.tournament if self.seat is not None and not self.state.over else None
            if fixture and fixture.code == answer["code"] and fixture != given:
                given = fixture
                yield fixture
            else:
                await self._receive()

    async def turns(self) -> AsyncIterator[Turn]:
        """This player's decisions, until the match is over. Answer each with `roll` or `move`."""
        given = None
        while not self.state.over:
            turn = self.state.turn
            if self.state.paused:
                given = None
            elif turn and turn.seat in self.seats and turn.id != given:
                given = turn.id
                yield turn
                continue
            await self._receive()
            if self.match is None:
                return

    async def updates(self) -> AsyncIterator[Update]:
        """Every change of state, until the match is over."""
        while self.match and not self.state.over:
            message = await self._receive()
            if message["type"] in ("update", "snapshot"):
                yield Update(self.seq, message.get("events", []), self.state)

    async def roll(self) -> None:
        """Roll with a fresh nonce, so that the server cannot foresee the die. Returns with the result."""
        await self._decide({"type": "roll", "nonce": secrets.token_hex(8)})

    async def move(self, token: int) -> None:
        """Move one of the turn's `tokens`."""
        await self._decide({"type": "move", "token": token})

    async def _decide(self, request: Json) -> None:
        """Ends quietly if the timer or a pause came first. Sending a decision twice is harmless."""
        turn = self.state.turn
        if turn is None:
            raise Refused("stale_turn", f"No turn is open: the match is {self.state.status}.")

        def settled(message: Json) -> bool:
            state = self._state
            return state is None or state.paused or state.turn is None or state.turn.id != turn.id

        while True:
            try:
                return await self._ask(settled, request | {"turn": turn.id})
            except Refused as refusal:
                if refusal.code not in ("unavailable", "rate_limited"):
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    def _seated_anew(self) -> Callable[[Json], bool]:
        before = self.match if self.seat is not None else None
        return lambda message: self.seat is not None and self.match != before

    async def _ask(self, answered: Callable[[Json], bool], *requests: Json) -> None:
        """Send, again after each reconnection, and read until the answer or the refusal."""
        ref, message = next(self._refs), None
        while message is None or not answered(message):
            if message is None or message["type"] == "welcome":
                for request in requests:
                    await self._link.send(request | {"ref": ref})
            elif message["type"] == "error" and message.get("ref") == ref:
                raise Refused(message["code"], message["message"])
            message = await self._receive()

    async def _receive(self) -> Json:
        message = await self._link.receive()
        if message["type"] == "welcome" and self._tracking:
            await self._link.send(self._tracking)
        match message["type"]:
            case "tournament" if self._tracking and message["code"] == self._tracking["tournament"]:
                self._tournament_over = message["status"] == "finished"
            case "update":
                self._hold(message["seq"], self._fields | message["patch"])
            case "snapshot":
                self.match, self.seat, self.code = message["match"], message["seat"], message["code"]
                self._hold(message["seq"], message["state"])
            case "left" if message["match"] == self.match:
                self.match = self.seat = self.code = self._state = None
            case "welcome" if self.match and not message["match"]:
                await self._link.send({"type": "watch", "match": self.match, "ref": "rejoin"})
            case "error" if message.get("ref") == "rejoin":
                raise Refused(message["code"], message["message"])
        return message

    def _hold(self, seq: int, fields: Json) -> None:
        self.seq, self._fields, self._state = seq, fields, msgspec.convert(fields, State)


def _is(kind: str) -> Callable[[Json], bool]:
    return lambda message: message["type"] == kind
