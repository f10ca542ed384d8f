"""Whether this process and its store have been fit to serve, which decides whose fault a late turn is."""

import logging
from time import monotonic

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.events import Notice
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.live.store import Store

log = logging.getLogger(__name__)

PROBE_SECONDS = 0.5
LONGEST_GAP = 1.5
"""Seconds between answered probes. More means that the store was silent, or this process stalled."""


class Health:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._answered_at = monotonic()
        # Until now there may have been no server, which no player's clock should pay for.
        self._stalled_at = clock.now()
        self.outage = False
        self.changed: Notice[[bool]] = Notice()
        """Gets whether there is an outage now."""

    def troubled_at(self) -> int:
        """The last moment at which players may have been unable to act."""
        if monotonic() - self._answered_at > LONGEST_GAP:
            self._stalled_at = self._clock.now()
        return max(self._stalled_at, self._store.failed_at, self._clock.jumped_at)

    async def probe(self) -> None:
        try:
            await self._store.ping()
        except Unavailable:
            outage = True
        else:
            self.troubled_at()
            self._answered_at, outage = monotonic(), False
        if outage != self.outage:
            self.outage = outage
            log.warning("The store does not answer" if outage else "The store answers again")
            self.changed.publish(outage)
