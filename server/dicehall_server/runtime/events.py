"""How a lower floor tells the floors above it, without knowing them."""

import logging
from collections.abc import Awaitable, Callable
from typing import Generic, ParamSpec

log = logging.getLogger(__name__)

P = ParamSpec("P")


class Notice(Generic[P]):
    """For what may be lost. A subscriber returns at once, and its failure is only logged."""

    def __init__(self) -> None:
        self._subscribers: list[Callable[P, object]] = []

    def subscribe(self, subscriber: Callable[P, object]) -> None:
        self._subscribers.append(subscriber)

    def publish(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(*args, **kwargs)
            except Exception:
                log.exception("A subscriber failed")


class Steps(Generic[P]):
    """For what must not be lost. It is tried until all steps succeed, so each must bear repeating."""

    def __init__(self) -> None:
        self._steps: list[Callable[P, Awaitable[object]]] = []

    def subscribe(self, step: Callable[P, Awaitable[object]], first: bool = False) -> None:
        self._steps.insert(0 if first else len(self._steps), step)

    async def run(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for step in self._steps:
            await step(*args, **kwargs)
