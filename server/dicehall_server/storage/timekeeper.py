"""Keeps the clock to the store's time, so that all processes on one store agree on every deadline."""

import logging
from time import monotonic

from dicehall_server.runtime.clock import SECOND, Clock, system_time
from dicehall_server.storage.live.store import Store

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
NOTEWORTHY = 2 * SECOND


class Timekeeper:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._adrift = self._machine_differs = False

    async def check(self) -> None:
        asked, machine_before = monotonic(), system_time()
        reference = await self._store.time()
        ahead = self._clock.follow(reference, asked)
        if ahead < -NOTEWORTHY:
            log.warning(
                "The time leapt %.0f s forward. Turns that ran out get their time again", -ahead / SECOND
            )
        elif ahead > NOTEWORTHY and not self._adrift:
            log.warning(
                "The time was set %.0f s back. Matches go on, and the server's clock runs slow "
                "until it agrees; a restart makes it agree at once",
                ahead / SECOND,
            )
        self._adrift = ahead > NOTEWORTHY
        gap = max(machine_before - reference, reference - system_time())
        if gap > NOTEWORTHY and not self._machine_differs:
            log.warning(
                "This machine's clock differs from Redis's by %.0f s. Matches follow Redis's; use NTP",
                gap / SECOND,
            )
        self._machine_differs = gap > NOTEWORTHY
