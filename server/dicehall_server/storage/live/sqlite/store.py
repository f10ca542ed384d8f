"""The embedded store. Commits run on the event loop, where they cost a write and no fsync;
checkpoints, which do wait for the disk, run in a thread."""

import asyncio
import contextlib
import heapq
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.batcher import Batcher
from dicehall_server.storage.live.peers import Peers
from dicehall_server.storage.live.sqlite.file import FORMAT, SQL, check_file, connect, lock_file
from dicehall_server.storage.live.sqlite.journal import Journal
from dicehall_server.storage.live.sqlite.logs import Logs
from dicehall_server.storage.live.store import Append, Outcome, Store

log = logging.getLogger(__name__)

T = TypeVar("T")
Write = Append | tuple[Callable[[], Any], asyncio.Future[Any]]

CHECKPOINT_SECONDS = 1
LONGEST_WAL = 30_000
"""Pages. The WAL starts over only after a checkpoint with no write behind it, which must be arranged."""
PURGE_MATCHES, PURGE_DOCUMENTS = 4, 100
"""Expired things deleted in one step, few enough not to hold up play."""
FILE_MATCHES, TRIM_ROWS = 24, 200
"""Likewise for one step of emptying the journal."""
WORTHWHILE_RUN, LONGEST_UNFILED = 32, 30_000
"""The journal is emptied once it has this many records a match, or after this many milliseconds."""
STEP_SECONDS = 0.01


class SqliteStore(Store):
    def __init__(self, path: Path, clock: Clock) -> None:
        check_file(path)
        self._lock = lock_file(path)
        try:
            self._database = connect(path)
            self._checkpointer = connect(path)
            self._journal = Journal(self._database)
        except (sqlite3.Error, DecodeError) as error:
            self._lock.release()
            raise CannotOpen(f"Cannot open the store {path}: {error}.") from None
        except BaseException:
            self._lock.release()
            raise
        self.peers, self.clock = Peers(), clock
        self._filed_at = self.clock.now()
        self._logs = Logs(self._database, self._journal)
        self._batcher: Batcher[Write] = Batcher(self._commit)
        self._checkpointing: asyncio.Future[int] | None = None
        self._complained_at = 0
        self._write_failed = False
        self._tasks = Tasks()
        self._tasks.repeat(CHECKPOINT_SECONDS, self._checkpoint)
        self._tasks.repeat(1, self._purge)
        self._tasks.repeat(1, self._empty_journal)

    def append(self, append: Append) -> None:
        self._batcher.add(append)

    async def read(self, match: str, start: int = 0) -> list[bytes]:
        try:
            return self._logs.read(match, start)
        except (sqlite3.Error, DecodeError) as error:
            raise self._failed(error) from error

    async def restore(self, match: str, records: list[bytes], due: int) -> None:
        await self._write(lambda: self._logs.restore(match, records, due))

    def release(self, match: str) -> None:
        self._logs.forget(match)

    async def overdue(self, before: int, postpone_to: int, most: int) -> list[str]:
        if not self._column("overdue", before, 1):
            return []
        return await self._write(lambda: self._logs.take_overdue(before, postpone_to, most))

    async def live(self, games: list[str], after: str, most: int) -> list[str]:
        return list(heapq.merge(*(self._column("live", game, after, most) for game in games)))[:most]

    async def count_open(self) -> int:
        return int(self._column("count_open")[0])

    async def get(self, key: str) -> bytes | None:
        return next(iter(self._column("get_document", key, self.clock.now())), None)

    async def swap(self, key: str, old: bytes | None, new: bytes | None, expires: int) -> bool:
        def write() -> bool:
            execute, now = self._database.execute, self.clock.now()
            if (
                old
                and new
                and execute(SQL["renew_document"], (new, expires, key, old, expires, now)).rowcount
            ):
                return True
            found = execute(SQL["get_document"], (key, now)).fetchall()
            if (found[0][0] if found else None) != old:
                return False
            if new is None:
                execute(SQL["delete_document"], (key,))
            else:
                execute(SQL["put_document"], (key, expires, expires, new))
            return True

        return await self._write(write)

    async def ping(self) -> None:
        self._column("get_document", "", 0)
        if self._write_failed:
            # A full disk still reads, so only a write shows that there is room again.
            await self._write(lambda: self._database.execute(f"PRAGMA user_version = {FORMAT}"))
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

    async def _write(self, write: Callable[[], T]) -> T:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._batcher.add((write, result))
        return await result

    def _commit(self, writes: list[Write]) -> None:
        database, append = self._database, self._logs.append
        results: list[Any]
        failed = False
        try:
            database.execute("BEGIN IMMEDIATE")
            results = [append(write) if isinstance(write, Append) else write[0]() for write in writes]
            self._journal.write()
            database.execute("COMMIT")
        except (sqlite3.Error, DecodeError) as error:
            with contextlib.suppress(sqlite3.Error):
                database.rollback()
            self._logs.forget_all()
            self._write_failed = True
            self._failed(error)
            results, failed = [Outcome.UNKNOWN] * len(writes), True
        self._journal.ended(committed=not failed)
        for write, result in zip(writes, results, strict=True):
            if isinstance(write, Append):
                write.done(result)
            elif write[1].cancelled():
                continue
            elif failed:
                write[1].set_exception(Unavailable())
            else:
                write[1].set_result(result)

    def _failed(self, error: Exception) -> Unavailable:
        if self.clock.now() - self._complained_at > 10_000:
            self._complained_at = self.clock.now()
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
            now = self.clock.now()
            documents = self._database.execute(SQL["documents_to_review"], (now, PURGE_DOCUMENTS)).fetchall()
            for key, expires in documents:
                self._database.execute(
                    SQL["delete_document" if expires <= now else "review_document_later"], (key,)
                )
            matches = self._logs.delete_expired(now, PURGE_MATCHES)
            return matches == PURGE_MATCHES or len(documents) == PURGE_DOCUMENTS

        await self._in_steps(step)

    async def _empty_journal(self) -> None:
        journal = self._journal
        waiting = sum(map(len, journal.unfiled.values()))
        if (
            waiting <= WORTHWHILE_RUN * len(journal.unfiled)
            and self.clock.now() - self._filed_at < LONGEST_UNFILED
        ):
            return
        last_row, matches = self._column("last_journal_row")[0], list(journal.unfiled)
        for first in range(0, len(matches), FILE_MATCHES):
            await self._write(partial(journal.file, matches[first : first + FILE_MATCHES]))
            await asyncio.sleep(STEP_SECONDS)
        await self._in_steps(partial(journal.trim, last_row, TRIM_ROWS))
        self._filed_at = self.clock.now()

    async def _in_steps(self, step: Callable[[], bool]) -> None:
        while await self._write(step):  # noqa: ASYNC110
            await asyncio.sleep(STEP_SECONDS)
