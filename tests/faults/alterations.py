"""Patches for a ForkedServer, so that the product needs no switch for tests."""

import asyncio
import os
import signal

from msgspec.structs import replace

from dicehall_server.seating.public_table import PublicTable
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.live.store import Outcome

STRUCK = "Signalling myself"


def send_before_storing():
    """Rolls are reported as stored at once, and written a moment later."""
    store = RedisStore.append

    def append(self, append):
        loop = asyncio.get_running_loop()
        if b'"roll"' in append.record:
            loop.call_soon(append.done, Outcome.STORED)
            loop.call_later(0.2, store, self, replace(append, done=lambda outcome: None))
        else:
            store(self, append)

    RedisStore.append = append


def die_holding_tickets():
    signal_before(PublicTable, "reserve", signal.SIGKILL)


def die_holding_claims():
    signal_before(PublicTable, "open", signal.SIGKILL)


def pause_holding_claims():
    signal_before(PublicTable, "open", signal.SIGSTOP)


def pause_firing_a_timer():
    signal_before(RedisStore, "append", signal.SIGSTOP, lambda store, append: b'"timeout"' in append.record)


def signal_before(owner, method, number, when=lambda *arguments: True):
    usual = getattr(owner, method)

    def once(*arguments):
        if when(*arguments):
            setattr(owner, method, usual)
            print(STRUCK, flush=True)
            os.kill(os.getpid(), number)
        return usual(*arguments)

    setattr(owner, method, once)
