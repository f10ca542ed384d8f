"""Groups writes, since a commit costs far more than the rows in it."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")

GAP = 0.003
"""Seconds between commits under load: far below what a player can notice."""


class Batcher(Generic[T]):
    """A quiet server commits at the end of the loop's tick; a busy one waits for company."""

    def __init__(self, commit: Callable[[list[T]], None]) -> None:
        self._commit = commit
        self._loop = asyncio.get_running_loop()
        self._items: list[T] = []
        self._first = self._last_first = ""
        self._flushed_at = 0.0
        self._held = False

    def add(self, subject: str, item: T) -> None:
        self._items.append(item)
        if len(self._items) > 1:
            return
        self._first = subject
        wait = self._flushed_at + GAP - monotonic()
        # One match writing again and again is not load: nobody would come to share its commit.
        if wait > 0 and subject != self._last_first:
            self._loop.call_later(wait, self.flush)
        else:
            self._loop.call_soon(self.flush)

    def flush(self) -> None:
        if self._items and not self._held:
            items, self._items = self._items, []
            self._last_first, self._flushed_at = self._first, monotonic()
            self._commit(items)

    def hold(self) -> None:
        self._held = True

    def resume(self) -> None:
        self._held = False
        self.flush()
