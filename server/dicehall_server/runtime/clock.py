"""The server's time, as the wire and the stores give it: milliseconds since the epoch.

Whatever is stored, shown or due takes its time from a Clock that it was handed, so a test can move it.
Only what paces the machine itself (network timeouts, batching, bursts) reads `monotonic` directly.
"""

import asyncio
from collections.abc import Callable
from time import monotonic, time

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SLOWING = 0.05
"""How much slower a clock runs while it is ahead of its reference."""
TOLERANCE = 100
"""A step forward of at most this many milliseconds is not counted as a leap."""


def system_time() -> int:
    return int(time() * SECOND)


class Clock:
    """Runs on the monotonic clock and never goes back, since that would freeze every timer meanwhile."""

    def __init__(self) -> None:
        self.jumped_at = 0
        """When it last leapt forward, which took that much from every running turn."""
        # A pause between the two readings would leave it behind other processes, so the best of three counts.
        self._time = max(time() - monotonic() for _ in range(3)) * SECOND
        self._ahead = self._since = 0.0

    def now(self) -> int:
        return int(self.precise())

    def precise(self) -> float:
        return self._at(monotonic())

    def call_at(self, at: int, callback: Callable[[], object]) -> asyncio.Handle:
        """It may ring a little early, so the callback looks at the time."""
        return asyncio.get_running_loop().call_later(max(at - self.now(), 0) / SECOND, callback)

    def set(self, time: float, ahead: float = 0) -> None:
        """Read `time` now, and lose `ahead` gradually."""
        self._time, self._ahead, self._since = time, ahead, monotonic()

    def follow(self, reference: int, asked: float) -> float:
        """Keep to a time that was read after the `monotonic` moment `asked`. Gives how far ahead we were."""
        earliest, now = self._at(asked), self._at(monotonic())
        if reference > now:
            self.set(reference)
            if reference > now + TOLERANCE:
                self.jumped_at = self.now()
            return now - reference
        # The reference was rounded down to a millisecond.
        ahead = max(earliest - reference - 1, 0)
        if ahead:
            self.set(now, ahead)
        return ahead

    def _at(self, moment: float) -> float:
        passed = (moment - self._since) * SECOND
        return self._time + passed - (min(self._ahead, passed * SLOWING) if self._ahead else 0)
