"""Time that a test moves, for all the servers and objects that it hands the clock to."""

import asyncio
import mmap
import struct
import tempfile

from dicehall_server.runtime.clock import SECOND, Clock

_OFFSET = struct.Struct("q")


class MovedClock(Clock):
    """Runs as usual, plus an offset in a file. To a server, moved time has simply passed: it is no fault."""

    def __init__(self, path=None):
        super().__init__()
        if path is None:
            self._file = tempfile.NamedTemporaryFile(prefix="dicehall-clock-")  # noqa: SIM115
            self._file.truncate(_OFFSET.size)
        self.path = path or self._file.name
        with open(self.path, "r+b") as file:
            self._shared = mmap.mmap(file.fileno(), _OFFSET.size)

    @property
    def offset(self):
        return _OFFSET.unpack(self._shared)[0]

    def precise(self):
        return super().precise() + self.offset

    def call_at(self, at, callback):
        return _Alarm(self, at, callback)

    def advance(self, seconds):
        self._shared[:] = _OFFSET.pack(self.offset + int(seconds * SECOND))

    def move_to(self, at):
        self.advance(max(at - self.now(), 0) / SECOND)


class _Alarm:
    def __init__(self, clock, at, callback):
        self._clock, self._at, self._callback = clock, at, callback
        self._wait()

    def cancel(self):
        self._handle.cancel()

    def _wait(self):
        seconds = min(max(self._at - self._clock.now(), 0) / SECOND, 0.05)
        self._handle = asyncio.get_running_loop().call_later(seconds, self._look)

    def _look(self):
        (self._callback if self._clock.now() >= self._at else self._wait)()
