"""A crowd of made-up players and watchers, and what they measure."""

import asyncio
import contextlib
import itertools
import random
from array import array
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic

from dicehall_client import Client, Disconnected, Refused, connect
from dicehall_engine import GAMES

Role = Callable[[Client], Awaitable[None]]

TABLES = [(game, players) for players in (2, 4) for game in GAMES]
BOTS_AFTER = 3
"""Seconds in the queue after which a player takes bots, since the last few may not fill a table."""
ARRIVING = 50
"""Connections that are being made at once."""
LEAVING_SECONDS = 5
STUCK_SECONDS = 10

MEASURES = {
    "connect": "Connect and sign in",
    "seat": "Queue to seat",
    "move": "Move to its update",
    "watch": "Move to a watcher",
}


class LoadTest:
    def __init__(self, url: str, players: int, watchers: int, think: float) -> None:
        self._url, self._players, self._watchers, self._think = url, players, watchers, think
        self.timings = {measure: array("f") for measure in MEASURES}
        self.errors: Counter[str] = Counter()
        self.finished: Counter[str] = Counter()
        self.clients: set[Client] = set()
        self._arriving = asyncio.Semaphore(ARRIVING)
        self._in_play: dict[str, dict[int, float]] = {}
        """For each match, when the moves were sent, by the `seq` that they lead to."""
        self._unanswered: dict[Client, float] = {}

    async def run(self, seconds: float) -> None:
        """Raises Disconnected at once if there is no server."""
        async with connect(self._url, name="Load test"):
            pass
        seats = itertools.cycle([table for table in TABLES for _ in range(table[1])])
        roles: list[Role] = [partial(self._play, *next(seats)) for _ in range(self._players)]
        roles += [self._watch] * self._watchers
        visits = [asyncio.create_task(self._visit(role)) for role in roles]
        try:
            await asyncio.wait(visits, timeout=seconds)
        finally:
            stuck = sum(monotonic() - sent > STUCK_SECONDS for sent in self._unanswered.values())
            self.errors += Counter({f"A move had no answer after {STUCK_SECONDS} s.": stuck})
            for visit in visits:
                visit.cancel()
            outcomes = await asyncio.gather(*visits, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome

    async def _visit(self, role: Role) -> None:
        try:
            async with contextlib.AsyncExitStack() as stack:
                async with self._arriving:
                    began = monotonic()
                    client = await stack.enter_async_context(connect(self._url, name="Load test"))
                self.timings["connect"].append(monotonic() - began)
                self.clients.add(client)
                stack.push_async_callback(self._go, client)
                while True:
                    try:
                        await role(client)
                    except Refused as refusal:
                        self.errors[str(refusal)] += 1
                        await asyncio.sleep(1)
        except Disconnected as error:
            self.errors[str(error)] += 1

    async def _go(self, client: Client) -> None:
        """Leaving hands the seat to auto-play, so that the match does not wait for timers."""
        self.clients.remove(client)
        if client.reconnections:
            self.errors["A connection dropped and was made again."] += client.reconnections
        if client.seat is not None:
            with contextlib.suppress(TimeoutError, Refused, Disconnected):
                async with asyncio.timeout(LEAVING_SECONDS):
                    await client.leave()

    async def _play(self, game: str, players: int, client: Client) -> None:
        if client.match is None or client.state.over:
            began = monotonic()
            await client.queue(game, players, bots_after=BOTS_AFTER)
            self.timings["seat"].append(monotonic() - began)
        match = client.match or ""
        sent = self._in_play.setdefault(match, {})
        async for turn in client.turns():
            await asyncio.sleep(self._think * random.uniform(0.5, 1.5))
            sent[client.seq + 1] = self._unanswered[client] = monotonic()
            try:
                await (client.roll() if turn.action == "roll" else client.move(random.choice(turn.tokens)))
            finally:
                began = self._unanswered.pop(client)
            self.timings["move"].append(monotonic() - began)
        if self._in_play.pop(match, None) is not None:
            self.finished[game] += 1

    async def _watch(self, client: Client) -> None:
        if not self._in_play:
            await asyncio.sleep(0.1)
            return
        match, sent = random.choice(list(self._in_play.items()))
        await client.watch(match)
        async for update in client.updates():
            if update.events and update.seq in sent:
                self.timings["watch"].append(monotonic() - sent[update.seq])
