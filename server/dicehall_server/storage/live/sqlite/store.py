"""The embedded store. Commits run on the event loop, where they cost a write and no fsync."""

import asyncio
import contextlib
import heapq
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.batcher import Batcher
from dicehall_server.storage.live.peers import Peers
from dicehall_server.storage.live.sqlite.checkpoints import Checkpoints
from dicehall_server.storage.live.sqlite.file import SQL, check_file, connect, lock_file, touch
from dicehall_server.storage.live.sqlite.journal import Journal
from dicehall_server.storage.live.sqlite.logs import Logs
from dicehall_server.storage.live.sqlite.watch import FileWatch
from dicehall_server.storage.live.store import Append, Outcome, Store

log = logging.getLogger(__name__)

T = TypeVar("T")
Write = Append | tuple[Callable[[], Any], asyncio.Future[Any]]

CHECKPOINT_SECONDS = 1
PURGE_MATCHES, PURGE_DOCUMENTS = 4, 100
"""Expired things deleted in one step, few enough not to hold up play."""
FILE_MATCHES, TRIM_ROWS = 24, 200
"""Likewise for one step of emptying the journal."""
WORTHWHILE_RUN, LONGEST_UNFILED = 32, 30_000
"""The journal is emptied once it has this many records a match, or after this many milliseconds."""
STEP_SECONDS = 0.01


class SqliteStore(Store):
    def __init__(self, path: Path, clock: Clock, database_intact: Callable[[], bool] = lambda: True) -> None:
        """Play also stops if the file of the database beside it is lost."""
        self._database_intact = database_intact
        check_file(path)
        self._lock = lock_file(path)
        try:
            self._database = connect(path)
            checkpointer = connect(path)
            self._journal = Journal(self._database)
            self._watch = FileWatch(path)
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
        self._checkpoints = Checkpoints(self._database, checkpointer, self._batcher.held)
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

    async def rewrite(self, match: str, changes: list[tuple[int, bytes, bytes]]) -> None:
        await self._write(lambda: self._logs.rewrite(match, changes))

    async def matches(self) -> AsyncIterator[str]:
        found = [""]
        while found := self._column("matches_after", found[-1]):
            for match in found:
                yield match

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
        if self._write_failed or not self._intact():
            # A full disk still reads, so only a write shows that there is room again.
            await self._write(lambda: touch(self._database))
            self._write_failed = False

    async def close(self) -> None:
        await self._tasks.stop()
        self._checkpoints.close()
        self._batcher.flush()
        if not self._watch.intact():
            self._watch.salvage(self._database)
        self._database.close()
        self._watch.close()
        self._lock.release()

    def _intact(self) -> bool:
        return self._watch.intact() and self._database_intact()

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
        results: list[Any] | None = None
        try:
            results = self._transact(writes) if self._intact() else None
        except sqlite3.OperationalError as error:
            self._write_failed = True
            self._failed(error)
        except Exception as error:
            # The file is well and one write is at fault, which the others are not to pay for.
            if len(writes) > 1:
                for write in writes:
                    self._commit([write])
                return
            self._failed(error)
        for index, write in enumerate(writes):
            if isinstance(write, Append):
                write.answer(results[index] if results else Outcome.UNKNOWN)
            elif write[1].cancelled():
                continue
            elif results:
                write[1].set_result(results[index])
            else:
                write[1].set_exception(self.failure())

    def _transact(self, writes: list[Write]) -> list[Any]:
        database, append = self._database, self._logs.append
        try:
            database.execute("BEGIN IMMEDIATE")
            results = [append(write) if isinstance(write, Append) else write[0]() for write in writes]
            self._journal.write()
            database.execute("COMMIT")
        except Exception:
            with contextlib.suppress(sqlite3.Error):
                database.rollback()
            self._logs.forget_all()
            self._journal.ended(committed=False)
            raise
        self._journal.ended(committed=True)
        return results

    def _failed(self, error: Exception) -> Unavailable:
        if self.clock.now() - self._complained_at > 10_000:
            self._complained_at = self.clock.now()
            log.error("The store failed: %s", error)
        return self.failure()

    async def _checkpoint(self) -> None:
        if not self._watch.intact():
            await self._checkpoints.in_thread(self._watch.salvage)
            return
        try:
            await self._checkpoints.run()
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
