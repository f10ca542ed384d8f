"""Runs queries in threads, so that none stalls the event loop, and fails fast while the database is down."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic
from typing import Self, TypeVar

from anyio import to_thread
from sqlalchemy import Connection
from sqlalchemy.exc import DataError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from dicehall_engine import Refusal
from dicehall_server.runtime import metrics
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.storage.database.engines import CONNECTIONS, PATIENCE, Backend, backend_for
from dicehall_server.storage.database.schema import upgrade

log = logging.getLogger(__name__)

T = TypeVar("T")

PROBE_SECONDS = 1
_FAILURES = (DBAPIError, PoolTimeout, OSError, sqlite3.Error)


def no_database() -> Refusal:
    return Refusal("database_off", "This feature is off, because this server keeps no database.")


class Database:
    """`work` gets a connection and runs in another thread, so it touches nothing that the loop owns.
    What it raises undoes its writes. Any call may raise Unavailable, and a write may then have landed."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.down = False
        self._readers, self._writers = asyncio.Semaphore(CONNECTIONS), asyncio.Semaphore(backend.writers)
        self._quiet_until = 0.0

    @classmethod
    async def open(cls, address: str) -> Self:
        """Makes the tables, or brings them up to date. Raises CannotOpen."""
        backend = backend_for(address)
        try:
            await to_thread.run_sync(upgrade, backend)
            await to_thread.run_sync(backend.watch)
        except (*_FAILURES, CannotOpen) as error:
            backend.close()
            if isinstance(error, CannotOpen):
                raise
            raise CannotOpen(f"Cannot use {backend.name}: {describe(error)}.") from None
        return cls(backend)

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, self.backend.reading, work)

    async def write(self, work: Callable[[Connection], T], durable: bool = False) -> T:
        return await self._run(self._writers, lambda: self.backend.writing(durable), work)

    async def probe(self) -> None:
        try:
            await _in_thread(self.backend.check)
        except _FAILURES as error:
            if not self.down:
                log.error("The database does not answer, so results wait: %s", describe(error))
            self.down = True
        else:
            if self.down:
                log.warning("The database answers again")
            self.down = False
        metrics.database_down.set(self.down)

    async def close(self) -> None:
        await to_thread.run_sync(self.backend.close)

    async def _run(
        self,
        turn: asyncio.Semaphore,
        connected: Callable[[], AbstractContextManager[Connection]],
        work: Callable[[Connection], T],
    ) -> T:
        def blocking() -> T:
            with connected() as connection:
                return work(connection)

        async with turn:
            if self.down:
                raise Unavailable
            try:
                return await _in_thread(blocking)
            except DataError:
                raise Refusal("bad_message", "A value is out of range, or holds a NUL character.") from None
            except _FAILURES as error:
                metrics.database_errors.inc()
                if monotonic() >= self._quiet_until:
                    self._quiet_until = monotonic() + 10
                    log.error("The database failed: %s", describe(error))
                raise Unavailable from None


async def _in_thread(blocking: Callable[[], T]) -> T:
    """A thread that a frozen server holds is left behind. Unlike asyncio's, it does not delay our exit."""
    async with asyncio.timeout(PATIENCE + 1):
        return await to_thread.run_sync(blocking, abandon_on_cancel=True)


def describe(error: BaseException) -> str:
    """The first line only: the next may quote a row."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return " ".join(str(cause).partition("\n")[0].split()).rstrip(".") or "it did not answer in time"
