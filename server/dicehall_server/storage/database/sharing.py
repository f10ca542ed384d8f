"""Work of one kind that shares trips to the database, since a trip costs far more than a row in it."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Generic, TypeVar

from sqlalchemy import Connection

from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.database.database import Database

T = TypeVar("T")
R = TypeVar("R")

LARGEST_BATCH = 50
GAP, BURST = 0.25, 20
"""Unhurried writes get a transaction every GAP seconds, and save up unused ones to BURST. With a longer gap,
so many matches go on to their rematch at one moment that other tables' moves wait."""


class _Shared(Generic[T, R]):
    """Items that come during one trip share the next, which gives an answer for each.

    When a batch fails its items are tried alone, so that one cannot hold up the others. If the batch may
    have landed all the same, that is done only for work which is `repeatable`.
    """

    def __init__(
        self, trip: Callable[[list[T]], Awaitable[list[R]]], repeatable: bool = False, gap: float = 0
    ) -> None:
        self._trip, self._repeatable, self._gap = trip, repeatable, gap
        self._next_at = 0.0
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def add(self, item: T) -> R:
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        while self._waiting:
            if self._gap and len(self._waiting) < LARGEST_BATCH:
                now = monotonic()
                self._next_at = max(self._next_at, now - BURST * self._gap) + self._gap
                await asyncio.sleep(self._next_at - now)
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            if wanted := [each for each in batch if not each[1].cancelled()]:
                await self._answer(wanted)

    async def _answer(self, batch: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            answers = await self._trip([item for item, _ in batch])
        except Exception as error:
            if len(batch) > 1 and (self._repeatable or not isinstance(error, Unavailable)):
                for each in batch:
                    await self._answer([each])
                return
            for _, answer in batch:
                if not answer.done():
                    answer.set_exception(error)
        else:
            for (_, answer), given in zip(batch, answers, strict=True):
                if not answer.done():
                    answer.set_result(given)


class SharedWrites(_Shared[T, bool]):
    """`unhurried` ones wait for company on a busy server, and on a quiet one they do not."""

    def __init__(
        self,
        database: Database,
        write: Callable[[Connection, list[T]], list[bool]],
        durable: bool = False,
        repeatable: bool = False,
        unhurried: bool = False,
    ) -> None:
        super().__init__(
            lambda items: database.write(lambda connection: write(connection, items), durable),
            repeatable,
            GAP if unhurried else 0,
        )


class SharedReads(_Shared[T, R]):
    """Each sees all that was committed before it was asked for."""

    def __init__(self, database: Database, read: Callable[[Connection, list[T]], list[R]]) -> None:
        super().__init__(lambda items: database.read(lambda connection: read(connection, items)))
