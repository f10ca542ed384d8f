"""Groups writes, since a commit costs far more than the rows in it."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")

GAP = 0.008
"""Seconds between commits under load: half a frame of a screen."""
LONELY = 4
"""After this many commits in a row with a single write, waiting is taken to bring no company."""


class Batcher(Generic[T]):
    """A quiet server commits at the end of the loop's tick; a busy one waits for company."""

    def __init__(self, commit: Callable[[list[T]], None]) -> None:
        self._commit = commit
        self._loop = asyncio.get_running_loop()
        self._items: list[T] = []
        self._next_at = 0.0
        self._lonely = LONELY
        self._held = False

    def add(self, item: T) -> None:
        self._items.append(item)
        if len(self._items) == 1:
            self._loop.call_later(max(self._next_at - monotonic(), 0), self.flush)

    def flush(self) -> None:
        if self._items and not self._held:
            items, self._items = self._items, []
            self._lonely = self._lonely + 1 if len(items) == 1 else 0
            self._next_at = monotonic() + GAP if self._lonely < LONELY else 0
            self._commit(items)

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        self._held = True
        try:
            yield
        finally:
            self._held = False
            self.flush()
