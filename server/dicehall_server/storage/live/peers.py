"""The other processes on the same store. Everything that they tell each other is a hint and may be lost."""

import secrets
from collections.abc import Callable, Iterable

Listener = Callable[[str, bytes], None]
"""Gets the sending process and its message."""

MISSED = b""
"""Heard whenever listening begins or resumes: read the store for what went unheard."""
APPENDED = b"A"
"""Starts the store's own message on a match's topic; the id before the new record, and the record, follow."""
NOTICE = 10_000
"""Milliseconds that a lost process's players may take to notice, and to connect to another."""


class Peers:
    """A process that has its store to itself, and the interface for one that shares it."""

    shared = False

    def __init__(self) -> None:
        self.process = secrets.token_hex(4)
        self.on_change: Callable[[], None] = lambda: None
        """Called when a process has come or gone."""

    @property
    def subscriptions(self) -> int:
        return 0

    def listen(self, topic: str, listener: Listener) -> None:
        """A topic has one listener in a process, which hears only other processes."""

    def ignore(self, topic: str) -> None:
        """Stop listening."""

    def tell(self, topic: str, message: bytes) -> None:
        """Send to the other processes that listen."""

    def post(self, topic: str, note: bytes) -> None:
        """Leave this process's note on a topic, for those that come later. An empty note removes it."""

    async def notes(self, topic: str) -> dict[str, bytes]:
        """The notes of other processes, living or not."""
        return {}

    def alive(self, process: str) -> bool:
        return process == self.process

    async def living(self, processes: Iterable[str]) -> list[str]:
        """As `alive`, but sure about a process that has only just started."""
        return [process for process in processes if self.alive(process)]

    def troubled_at(self, process: str) -> int:
        """Until when that process's players may have been cut off; 0 if they were not."""
        return 0

    def any_troubled_at(self) -> int:
        """The latest `troubled_at` of all."""
        return 0
