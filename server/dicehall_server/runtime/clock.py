"""The server's time, as the wire and the stores give it."""

from time import time

SECOND = 1000
DAY = 86_400 * SECOND


def now_ms() -> int:
    return int(time() * SECOND)
