"""Players' problem reports, in a ring of documents where the newest replaces the oldest."""

import asyncio

from msgspec import Struct
from msgspec.structs import replace

from dicehall_server.runtime.clock import DAY
from dicehall_server.storage.documents import Documents, DocumentStore

RING = 1000
"""Part of the stored format: a report's place is its number modulo this."""
LIFETIME = 90 * DAY
REMEMBERED_IDS = 100
READ_AT_ONCE = 50


class Report(Struct, frozen=True, kw_only=True):
    number: int = 0
    at: int
    text: str
    match: str | None = None
    version: str | None = None
    server_version: str
    browser: str | None = None


class Ledger(Struct, frozen=True):
    last: int = 0
    ids: tuple[str, ...] = ()
    """Those of the latest reports, ending with number `last`, so that a resent report keeps its number."""


class Reports:
    def __init__(self, store: DocumentStore) -> None:
        self._ledger = Documents(store, "reports", Ledger, lambda ledger: LIFETIME)
        self._ring = Documents(store, "report", Report, lambda report: LIFETIME)

    async def file(self, id: str, report: Report) -> int:
        """Gives the report's number. Repeating it with the same id is harmless."""

        def enter(found: Ledger | None) -> Ledger:
            ledger = found or Ledger()
            return (
                ledger if id in ledger.ids else Ledger(ledger.last + 1, (*ledger.ids, id)[-REMEMBERED_IDS:])
            )

        ledger = await self._ledger.change("ledger", enter)
        assert ledger is not None
        number = ledger.last - ledger.ids[::-1].index(id)
        await self._ring.change(
            str(number % RING),
            lambda old: old if old and old.number >= number else replace(report, number=number),
        )
        return number

    async def latest(self, most: int, after: int = 0) -> list[Report]:
        """Oldest first."""
        last = (await self._ledger.get("ledger") or Ledger()).last
        numbers = range(max(after, last - min(most, RING)) + 1, last + 1)
        reports: list[Report] = []
        for start in range(0, len(numbers), READ_AT_ONCE):
            some = numbers[start : start + READ_AT_ONCE]
            found = await asyncio.gather(*(self._ring.get(str(number % RING)) for number in some))
            reports += (
                each for each, number in zip(found, some, strict=True) if each and each.number == number
            )
        return reports
