"""A server that dies as by kill -9 when a test tells it to.

Once its folder has a file `crash`, it dies `before` or `after` it next writes a profile, as the file says.
"""

import os
import signal
from pathlib import Path

from dicehall_server.storage.documents import Documents

ORDER = Path("crash")
sound_swap = Documents.swap


async def swap(self, *arguments):
    if self._kind != "player" or not ORDER.exists():
        return await sound_swap(self, *arguments)
    moment = ORDER.read_text()
    ORDER.unlink()
    if moment == "after":
        await sound_swap(self, *arguments)
    return os.kill(os.getpid(), signal.SIGKILL)


def crash_when_told():
    Documents.swap = swap
