"""Writes of one kind that share transactions, since a transaction costs far more than a row in it."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import Connection

from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.database.database import Database

T = TypeVar("T")

LARGEST_BATCH = 50


class SharedWrites(Generic[T]):
    """Those that come during one transaction share the next. `write` gives an answer for each item.

    When a batch fails its items are tried alone, so that one cannot hold up the others. If the batch may
    have landed all the same, that is done only for writes which are `repeatable`.
    """

    def __init__(
        self,
        database: Database,
        write: Callable[[Connection, list[T]], list[bool]],
        durable: bool = False,
        repeatable: bool = False,
    ) -> None:
        self._database, self._write, self._durable, self._repeatable = database, write, durable, repeatable
        self._waiting: list[tuple[T, asyncio.Future[bool]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def add(self, item: T) -> bool:
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        while batch := self._waiting[:LARGEST_BATCH]:
            del self._waiting[:LARGEST_BATCH]
            if wanted := [each for each in batch if not each[1].cancelled()]:
                await self._commit(wanted)

    async def _commit(self, batch: list[tuple[T, asyncio.Future[bool]]]) -> None:
        items = [item for item, _ in batch]
        try:
            answers = await self._database.write(
                lambda connection: self._write(connection, items), self._durable
            )
        except Exception as error:
            if len(batch) > 1 and (self._repeatable or not isinstance(error, Unavailable)):
                for each in batch:
                    await self._commit([each])
                return
            for _, answer in batch:
                if not answer.done():
                    answer.set_exception(error)
        else:
            for (_, answer), given in zip(batch, answers, strict=True):
                if not answer.done():
                    answer.set_result(given)
