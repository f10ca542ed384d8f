"""A client that keeps the state as the protocol says, and records all that it is sent."""

import asyncio
import contextlib
import inspect
import itertools
import json
import secrets

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 30

_refs = itertools.count()


class Refused(Exception):
    def __init__(self, error):
        super().__init__(f"{error['code']}: {error['message']}")
        self.code, self.message = error["code"], error["message"]


async def until(condition, seconds=PATIENCE):
    """Poll a function, plain or async, until it gives something true."""
    async with asyncio.timeout(seconds):
        while True:
            found = condition()
            if found := (await found if inspect.isawaitable(found) else found):
                return found
            await asyncio.sleep(0.02)


class Player:
    checks = ()
    """Each is given every message. The tests set one, and the benchmarks, which share this class, do not."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.id = self.token = self.welcome = None
        self.match = self.seq = self.seat = self.code = self.state = self.presence = None
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, server, hello=True, token=None, name=None, **options):
        """`server` is a Server or a ws:// URL. Other options go to `websockets`."""
        url = getattr(server, "ws_url", server)
        player = cls(await connect(url, proxy=None, ping_interval=None, close_timeout=1, **options))
        if hello:
            given = {field: value for field, value in (("token", token), ("name", name)) if value is not None}
            await player.ask("welcome", "hello", protocol=1, **given)
            if player.welcome["match"]:
                await player.until(lambda: player.state)
        return player

    async def close(self):
        await self.socket.close()
        await self._reader

    async def closed(self):
        """Wait for the server to close the socket, and give its code."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reader)
        return self.socket.close_code

    async def send(self, type, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def until(self, condition, seconds=PATIENCE):
        """Wait for the message after which the condition holds."""
        try:
            async with asyncio.timeout(seconds):
                while not (found := condition()):
                    if self._reader.done():
                        self._reader.result()
                        raise ConnectionError(f"closed with {self.socket.close_code}: {self.heard[-3:]}")
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(f"Waited in vain. Last heard: {self.heard[-4:]}") from None
        return found

    async def hear(self, type, since=0, **fields):
        """The first message of this type and with these fields, from position `since` of `heard` on."""
        wanted = {"type": type, **fields}.items()
        return await self.until(lambda: next((m for m in self.heard[since:] if wanted <= m.items()), None))

    async def ask(self, answer, type, **fields):
        """Send a message and give the next one of type `answer`, or raise its error as Refused."""
        since, ref = len(self.heard), f"r{next(_refs)}"
        await self.send(type, ref=ref, **fields)

        def reply():
            return next((m for m in self.heard[since:] if m["type"] == answer or m.get("ref") == ref), None)

        found = await self.until(reply)
        if found["type"] == "error":
            raise Refused(found)
        return found

    async def refusal(self, type, **fields):
        """Send a message that must be refused, and give the error's code."""
        since, ref = len(self.heard), f"r{next(_refs)}"
        await self.send(type, ref=ref, **fields)
        return (await self.hear("error", since, ref=ref))["code"]

    async def settle(self):
        """Returns once everything sent so far has been served."""
        await self.ask("pong", "ping")

    def all(self, type):
        return [message for message in self.heard if message["type"] == type]

    def events(self, type):
        return [event for update in self.all("update") for event in update["events"] if event["type"] == type]

    @property
    def status(self):
        return self.state and self.state["status"]

    @property
    def turn(self):
        return self.state and self.state["turn"]

    @property
    def on_turn(self):
        return bool(self.turn) and self.turn["seat"] == self.seat

    async def act(self):
        """Make the open decision, and wait until that turn is over."""
        turn = self.turn
        if turn["action"] == "roll":
            await self.send("roll", turn=turn["id"], nonce=secrets.token_hex(8))
        else:
            await self.send("move", turn=turn["id"], token=turn["tokens"][-1])
        await self.until(lambda: not self.turn or self.turn["id"] != turn["id"])

    async def play(self, stop=lambda: False):
        """Play this seat until the match has finished, or `stop` holds."""
        while True:
            await self.until(lambda: self.on_turn or self.status == "finished" or stop())
            if self.status == "finished" or stop():
                return
            await self.act()

    async def _read(self):
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in self.socket:
                    self._take(json.loads(text))
                    self._news.set()
        finally:
            self._news.set()

    def _take(self, message):
        self.heard.append(message)
        for check in self.checks:
            check(message)
        if message["type"] == "welcome":
            self.welcome, self.id, self.token = message, message["player"]["id"], message["token"]
        elif message["type"] == "snapshot":
            self.match, self.seq, self.state = message["match"], message["seq"], message["state"]
            self.seat, self.code = message["seat"], message["code"]
        elif message["type"] == "update":
            assert (message["match"], message["seq"]) == (self.match, self.seq + 1), message
            self.seq, self.state = message["seq"], self.state | message["patch"]
        elif message["type"] == "presence":
            self.presence = message
        elif message["type"] == "left":
            self.match = self.seat = self.state = None


async def play_out(*players, stop=lambda: False):
    """Play until the match finishes or `stop` holds, and every player has seen the same."""
    while not stop() and players[0].status != "finished":
        mover = next((player for player in players if player.on_turn), None)
        if mover:
            await mover.act()
        else:
            seq = players[0].seq
            await players[0].until(lambda seq=seq: players[0].seq != seq)
        while len({player.seq for player in players}) > 1:
            latest = max(player.seq for player in players)
            for player in players:
                await player.until(lambda player=player, latest=latest: player.seq >= latest)
