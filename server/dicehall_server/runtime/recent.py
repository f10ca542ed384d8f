"""Answers that many ask for, worked out once and kept for a moment."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Hashable
from time import monotonic
from weakref import WeakValueDictionary

from cachetools import TLRUCache

MOST_BYTES = 32 << 20
ENTRY_BYTES = 2048
"""Counted for each answer beside its length: its question, which may hold a board, and the bookkeeping."""

Work = Callable[[], Awaitable[bytes]]


class _Answer(list[bytes]):
    """One piece, in a list because bytes take no weak reference."""

    good_until: float


class Recent:
    def __init__(self) -> None:
        self._working: dict[Hashable, asyncio.Future[_Answer]] = {}
        self._in_use: WeakValueDictionary[Hashable, _Answer] = WeakValueDictionary()
        self._kept: TLRUCache[Hashable, _Answer] = TLRUCache(
            MOST_BYTES,
            ttu=lambda question, kept, now: kept.good_until,
            getsizeof=lambda kept: len(kept[0]) + ENTRY_BYTES,
        )

    async def answer(self, question: Hashable, seconds: float, work: Work) -> bytes:
        """Those who ask while it is being worked out share the work. A failure is not kept."""
        return (await self.big_answer(question, seconds, work))[0]

    async def big_answer(self, question: Hashable, seconds: float, work: Work) -> list[bytes]:
        """While a slow reader holds this list, others share it, even if the cache has let it go."""

        async def work_and_keep() -> _Answer:
            try:
                answer = _Answer([await work()])
            finally:
                del self._working[question]
            answer.good_until = monotonic() + seconds
            self._in_use[question] = answer
            with contextlib.suppress(ValueError):  # It is larger than the whole cache.
                self._kept[question] = answer
            return answer

        found = self._kept.get(question) or self._in_use.get(question)
        if found and monotonic() < found.good_until:
            return found
        if question not in self._working:
            self._working[question] = asyncio.ensure_future(work_and_keep())
        return await asyncio.shield(self._working[question])
