"""Answers that many ask for, worked out once and kept for a moment."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Hashable

from cachetools import TLRUCache

MOST_BYTES = 32 << 20
ENTRY_BYTES = 2048
"""Counted for each answer beside its length: its question, which may hold a board, and the bookkeeping."""


class Recent:
    def __init__(self) -> None:
        self._working: dict[Hashable, asyncio.Future[bytes]] = {}
        self._kept: TLRUCache[Hashable, tuple[bytes, float]] = TLRUCache(
            MOST_BYTES,
            ttu=lambda question, kept, now: now + kept[1],
            getsizeof=lambda kept: len(kept[0]) + ENTRY_BYTES,
        )

    async def answer(self, question: Hashable, seconds: float, work: Callable[[], Awaitable[bytes]]) -> bytes:
        """Those who ask while it is being worked out share the work. A failure is not kept."""

        async def work_and_keep() -> bytes:
            try:
                answer = await work()
            finally:
                del self._working[question]
            with contextlib.suppress(ValueError):  # It is larger than the whole cache.
                self._kept[question] = answer, seconds
            return answer

        with contextlib.suppress(KeyError):
            return self._kept[question][0]
        if question not in self._working:
            self._working[question] = asyncio.ensure_future(work_and_keep())
        return await asyncio.shield(self._working[question])
