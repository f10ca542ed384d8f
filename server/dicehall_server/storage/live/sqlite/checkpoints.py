"""Moves the WAL into the file. That waits for the disk, so it has a thread and a connection of its own.

SQLite 3.7.0 to 3.51.2 corrupts a file if a commit starts the WAL over while another connection begins a
checkpoint. A commit does that only to a WAL with nothing left to move. So every checkpoint here either
follows a commit of its own, which leaves something to move, or keeps commits waiting.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TypeVar

from dicehall_server.storage.live.sqlite.file import touch

T = TypeVar("T")

LONGEST_WAL = 30_000
"""Pages. The WAL starts over only after a checkpoint with no write behind it, which must be arranged."""


class Checkpoints:
    def __init__(
        self,
        writer: sqlite3.Connection,
        own: sqlite3.Connection,
        commits_held: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._writer, self._own, self._commits_held = writer, own, commits_held
        self._moved_changes = -1

    async def run(self) -> None:
        if self._writer.total_changes == self._moved_changes or await self._beside_commits() < LONGEST_WAL:
            return
        # Each pass has less to move, so the one that writes must wait for is short.
        await self._beside_commits()
        with self._commits_held():
            await self._move()

    async def in_thread(self, work: Callable[[sqlite3.Connection], T]) -> T:
        running = asyncio.get_running_loop().run_in_executor(None, work, self._own)
        try:
            return await asyncio.shield(running)
        finally:
            # Even when this is cancelled, held commits must wait for the thread.
            while not running.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([running])

    def close(self) -> None:
        self._own.close()

    async def _beside_commits(self) -> int:
        guard: AbstractContextManager[None] = nullcontext()
        try:
            touch(self._writer)
        except sqlite3.Error:
            # On a full disk, a checkpoint is what lets the WAL's room be used again.
            guard = self._commits_held()
        with guard:
            return await self._move()

    async def _move(self) -> int:
        """Gives the WAL's length."""
        changes = self._writer.total_changes
        busy, length, moved = await self.in_thread(_checkpoint)
        if not busy and moved == length:
            self._moved_changes = changes
        return length


def _checkpoint(database: sqlite3.Connection) -> tuple[int, int, int]:
    busy, length, moved = database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return busy, length, moved
