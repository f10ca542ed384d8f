"""The embedded store. Commits run on the event loop, where they cost a write and no fsync;
checkpoints, which do wait for the disk, run in a thread."""

import asyncio
import contextlib
import heapq
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from dicehall_server.clock import now_ms
from dicehall_server.storage.batcher import Batcher
from dicehall_server.storage.peers import Peers
from dicehall_server.storage.sqlite.database import FORMAT, SQL, check_file, connect, lock_file
from dicehall_server.storage.sqlite.logs import Logs
from dicehall_server.storage.store import Append, Outcome, Store, Unavailable
from dicehall_server.tasks import Tasks

log = logging.getLogger(__name__)

T = TypeVar("T")
Write = Append | tuple[Callable[[], Any], asyncio.Future[Any]]

CHECKPOINT_SECONDS = 1
LONGEST_WAL = 16_000
"""Pages. The WAL starts over only after a checkpoint with no write behind it, which must be arranged."""
PURGE_MATCHES, PURGE_DOCUMENTS = 4, 100
"""Expired things deleted in one step, few enough not to hold up play."""


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        check_file(path)
        self._lock = lock_file(path)
        try:
            self._database = connect(path)
            self._checkpointer = connect(path)
        except BaseException:
            self._lock.release()
            raise
        self.peers = Peers()
        # Until now there was no server, which no player's clock should pay for.
        self.failed_at = now_ms()
        self._logs = Logs(self._database)
        self._batcher: Batcher[Write] = Batcher(self._commit)
        self._checkpointing: asyncio.Future[int] | None = None
        self._complained_at = 0
        self._write_failed = False
        self._tasks = Tasks()
        self._tasks.repeat(CHECKPOINT_SECONDS, self._checkpoint)
        self._tasks.repeat(1, self._purge)

    def append(self, append: Append) -> None:
        self._batcher.add(append.match, append)

    async def read(self, match: str, start: int = 0) -> list[bytes]:
        return self._column("read_records", match, start)

    def release(self, match: str) -> None:
        self._logs.forget(match)

    async def overdue(self, before: int, postpone_to: int, most: int) -> list[str]:
        if not self._column("overdue", before, 1):
            return []
        return await self._write("", lambda: self._logs.take_overdue(before, postpone_to, most))

    async def live(self, games: list[str], after: str, most: int) -> list[str]:
        return list(heapq.merge(*(self._column("live", game, after, most) for game in games)))[:most]

    async def count_open(self) -> int:
        return int(self._column("count_open")[0])

    async def get(self, key: str) -> bytes | None:
        return next(iter(self._column("get_document", key, now_ms())), None)

    async def swap(self, key: str, old: bytes | None, new: bytes | None, expires: int) -> bool:
        def write() -> bool:
            found = self._database.execute(SQL["get_document"], (key, now_ms())).fetchall()
            if (found[0][0] if found else None) != old:
                return False
            if new is None:
                self._database.execute(SQL["delete_document"], (key,))
            else:
                self._database.execute(SQL["put_document"], (key, new, expires))
            return True

        return await self._write(key, write)

    async def ping(self) -> None:
        self._column("get_document", "", 0)
        if self._write_failed:
            # A full disk still reads, so only a write shows that there is room again.
            await self._write("", lambda: self._database.execute(f"PRAGMA user_version = {FORMAT}"))
            self._write_failed = False

    async def close(self) -> None:
        await self._tasks.stop()
        if self._checkpointing:
            await asyncio.wait([self._checkpointing])
        self._batcher.resume()
        self._batcher.hold()
        self._checkpointer.close()
        self._database.close()
        self._lock.release()

    def _column(self, query: str, *values: object) -> list[Any]:
        try:
            return [row[0] for row in self._database.execute(SQL[query], values)]
        except sqlite3.Error as error:
            raise self._failed(error) from error

    async def _write(self, subject: str, write: Callable[[], T]) -> T:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._batcher.add(subject, (write, result))
        return await result

    def _commit(self, writes: list[Write]) -> None:
        database, append = self._database, self._logs.append
        results: list[Any]
        failed = False
        try:
            database.execute("BEGIN IMMEDIATE")
            results = [append(write) if isinstance(write, Append) else write[0]() for write in writes]
            database.execute("COMMIT")
        except sqlite3.Error as error:
            with contextlib.suppress(sqlite3.Error):
                database.rollback()
            self._logs.forget_all()
            self._write_failed = True
            self._failed(error)
            results, failed = [Outcome.UNKNOWN] * len(writes), True
        for write, result in zip(writes, results, strict=True):
            if isinstance(write, Append):
                write.done(result)
            elif write[1].cancelled():
                continue
            elif failed:
                write[1].set_exception(Unavailable())
            else:
                write[1].set_result(result)

    def _failed(self, error: sqlite3.Error) -> Unavailable:
        if now_ms() - self._complained_at > 10_000:
            self._complained_at = now_ms()
            log.error("The store failed: %s", error)
        return self.failure()

    async def _checkpoint(self) -> None:
        if await self._copy_wal() < LONGEST_WAL:
            return
        # Each pass has less to copy, so the one that writes must wait for is short.
        await self._copy_wal()
        self._batcher.hold()
        try:
            await self._copy_wal()
        finally:
            self._batcher.resume()

    async def _copy_wal(self) -> int:
        def copy() -> int:
            return int(self._checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()[1])

        self._checkpointing = asyncio.get_running_loop().run_in_executor(None, copy)
        try:
            return await asyncio.shield(self._checkpointing)
        except sqlite3.Error as error:
            raise self._failed(error) from error

    async def _purge(self) -> None:
        def step() -> bool:
            now = now_ms()
            documents = self._database.execute(SQL["delete_expired_documents"], (now, PURGE_DOCUMENTS))
            matches = self._logs.delete_expired(now, PURGE_MATCHES)
            return matches == PURGE_MATCHES or documents.rowcount == PURGE_DOCUMENTS

        while await self._write("", step):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
