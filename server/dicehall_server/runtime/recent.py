"""Answers that many ask for, worked out once and kept for a moment."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from time import monotonic

MOST_ANSWERS = 256


class Recent:
    def __init__(self) -> None:
        self._answers: dict[Hashable, tuple[float, asyncio.Future[bytes]]] = {}

    async def answer(self, question: Hashable, seconds: float, work: Callable[[], Awaitable[bytes]]) -> bytes:
        """Those who ask while it is being worked out share the work. A failure is not kept."""
        expires, answer = self._answers.pop(question, (0, None))
        if answer is None or (
            answer.done() and (answer.cancelled() or answer.exception() or expires < monotonic())
        ):
            expires, answer = monotonic() + seconds, asyncio.ensure_future(work())
        self._answers[question] = expires, answer
        if len(self._answers) > MOST_ANSWERS:
            del self._answers[next(iter(self._answers))]
        return await asyncio.shield(answer)
