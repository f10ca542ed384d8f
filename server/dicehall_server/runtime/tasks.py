"""Background work that is remembered until it ends, and stopped with the process."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from dicehall_server.runtime.failures import Unavailable

log = logging.getLogger(__name__)

STARTS_A_TICK = 8


class Tasks:
    """Work that meets a store outage ends quietly: whatever is spawned here has something that repeats it."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        self._in_line: deque[Coroutine[Any, Any, object]] = deque()
        self._held: list[Coroutine[Any, Any, object]] | None = None
        self._stopped = False

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """What is spawned during the block starts after it, or never if the block fails."""
        held = self._held = []
        try:
            yield
        except BaseException:
            self._stopped = True
            raise
        finally:
            self._held = None
            for work in held:
                self.spawn(work)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        if self._stopped:
            work.close()
            return
        if self._held is not None:
            self._held.append(work)
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)

    def spawn_in_turn(self, work: Coroutine[Any, Any, object]) -> None:
        """For what thousands may ask at once: a few start in each tick, and play goes on between."""
        self._in_line.append(work)
        if len(self._in_line) == 1:
            asyncio.get_running_loop().call_soon(self._start_some)

    def repeat(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def forever() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(seconds)

        self.spawn(forever())

    async def stop(self) -> None:
        self._stopped = True
        while self._in_line:
            self._in_line.pop().close()
        # A TaskGroup whose child fails at that moment swallows a cancellation, so one is not enough.
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.1)

    def _start_some(self) -> None:
        for _ in range(min(STARTS_A_TICK, len(self._in_line))):
            self.spawn(self._in_line.popleft())
        if self._in_line:
            asyncio.get_running_loop().call_soon(self._start_some)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    if not isinstance(error, Unavailable):
        log.error("Background work failed", exc_info=error)
