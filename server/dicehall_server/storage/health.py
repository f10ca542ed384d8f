"""Whether this process and its store have been fit to serve, which decides whose fault a late turn is."""

import logging
from collections.abc import Callable

from dicehall_server.runtime.clock import now_ms
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.live.store import Store

log = logging.getLogger(__name__)

PROBE_SECONDS = 0.5
LONGEST_GAP = 1500
"""Milliseconds between answered probes. More means that the store was silent, or this process stalled."""


class Health:
    def __init__(self, store: Store, announce: Callable[[bool], None]) -> None:
        self._store, self._announce = store, announce
        self._answered_at = now_ms()
        self._stalled_at = 0
        self.outage = False

    def troubled_at(self) -> int:
        """The last moment at which players may have been unable to act."""
        now = now_ms()
        if now - self._answered_at > LONGEST_GAP:
            self._stalled_at = now
        return max(self._stalled_at, self._store.failed_at)

    async def probe(self) -> None:
        try:
            await self._store.ping()
        except Unavailable:
            outage = True
        else:
            self.troubled_at()
            self._answered_at, outage = now_ms(), False
        if outage != self.outage:
            self.outage = outage
            log.warning("The store does not answer" if outage else "The store answers again")
            self._announce(outage)
