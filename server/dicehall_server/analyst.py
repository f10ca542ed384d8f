"""Long calculations, in a process of their own: in a thread they would take the interpreter from play."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from dicehall_engine import Refusal

T = TypeVar("T")

MOST_WAITING = 16


class Analyst:
    """The process starts when it is first needed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, work: Callable[..., T], *values: Any) -> T:
        busy = Refusal("unavailable", "The server is busy with other analysis. Try again in a moment.")
        if self._waiting >= MOST_WAITING:
            raise busy
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(work, *values))
        except BrokenProcessPool:
            self._pool = None
            raise busy from None
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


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
