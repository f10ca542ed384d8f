"""Limits that are counted in the store, so that they hold across processes and restarts."""

from math import ceil

from msgspec import Struct

from dicehall_server.runtime.clock import MINUTE
from dicehall_server.runtime.limits import Address, refuse
from dicehall_server.storage.documents import Documents, DocumentStore


class Tally(Struct, frozen=True):
    count: int
    ends: int


class Quota:
    """At most `most` in a period, which begins with the first."""

    def __init__(self, store: DocumentStore, name: str, most: int, period: int, message: str) -> None:
        self._name, self._most, self._period, self._message = name, most, period, message
        self._clock = store.clock
        self._tallies = Documents(store, f"quota:{name}", Tally, lambda tally: tally.ends - store.clock.now())

    async def spend(self, address: Address, key: str | None = None) -> None:
        """Counts for `key`, or else for the address that asks."""
        now = self._clock.now()

        def count(tally: Tally | None) -> Tally:
            if tally is None or tally.ends <= now:
                return Tally(1, now + self._period)
            if tally.count < self._most:
                return Tally(tally.count + 1, tally.ends)
            minutes = ceil((tally.ends - now) / MINUTE)
            wait = f"{minutes} min" if minutes <= 90 else f"{ceil(minutes / 60)} h"
            refuse(self._name, address, f"{self._message} Try again in {wait}.")
            return tally

        await self._tallies.change(key or address.key, count)
