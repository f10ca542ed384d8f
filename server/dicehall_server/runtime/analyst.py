"""Long calculations, in processes of their own: in a thread they would take the interpreter from play."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from typing import Any, TypeVar

from dicehall_engine import Refusal
from dicehall_server.runtime import metrics
from dicehall_server.runtime.limits import Address

T = TypeVar("T")


@dataclass
class _Line:
    """The work that one address is waiting for."""

    length: int = 0
    first: asyncio.Lock = field(default_factory=asyncio.Lock)


class Analyst:
    """Quick work never waits for long work, and one address cannot take every process for the long."""

    def __init__(self) -> None:
        self.quick = Lane(processes=1, most=1024, most_from_an_address=128)
        self.long = Lane(processes=3, most=128, most_from_an_address=32)
        self.bots = Lane(processes=1, most=64, most_from_an_address=1)

    def stop(self) -> None:
        self.quick.stop()
        self.long.stop()
        self.bots.stop()


class Lane:
    """Addresses take turns, with one job running for each. A process starts when it is first needed."""

    def __init__(self, processes: int, most: int, most_from_an_address: int) -> None:
        self._processes, self._most, self._most_from_an_address = processes, most, most_from_an_address
        self._pool: ProcessPoolExecutor | None = None
        self._lines: dict[str, _Line] = {}

    async def run(self, asker: Address, work: Callable[..., T], *values: Any) -> T:
        line = self._lines.get(asker.key, _Line())
        waiting = sum(each.length for each in self._lines.values())
        if waiting >= self._most or line.length >= self._most_from_an_address:
            metrics.limited.labels("analysis").inc()
            raise _busy()
        self._lines[asker.key] = line
        line.length += 1
        try:
            async with line.first:
                return await self._calculate(work, *values)
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[asker.key]

    def stop(self) -> None:
        if self._pool:
            # Python would wait at exit anyway, and there it races with a pool that is still closing.
            self._pool.shutdown(cancel_futures=True)

    async def _calculate(self, work: Callable[..., T], *values: Any) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self._processes, multiprocessing.get_context("spawn"), _prepare)
        try:
            return await asyncio.wrap_future(self._pool.submit(work, *values))
        except BrokenProcessPool:
            self._pool = None
            raise _busy() from None


def _busy() -> Refusal:
    return Refusal("unavailable", "The server is busy with other analysis. Try again in a moment.")


def _prepare() -> None:
    """Yield the processor to play, and end with the server even if that is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=end_with_parent, daemon=True).start()
