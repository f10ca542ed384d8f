"""When nobody could play, so that a slow turn gets back that time and no more.

Every process that is fit to serve marks the time in one shared document. A gap between two marks was an
outage of the whole service, whichever process comes upon it. The first slow match makes the document.
"""

from collections.abc import Callable
from time import monotonic

from msgspec import Struct

from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import DAY, SECOND, Clock
from dicehall_server.storage.documents import Documents, DocumentStore

MARK_SECONDS = 1
SHORTEST = 3 * SECOND
"""A shorter gap is only the pause between two marks."""
MOST_KEPT = 100
OUTLIVED = 7 * DAY
"""After this much service, no turn that an outage interrupted is still open."""

Span = tuple[int, int]


class _Uptime(Struct, frozen=True):
    served_at: int
    outages: tuple[Span, ...] = ()


class Outages:
    def __init__(self, store: DocumentStore, clock: Clock, fit: Callable[[], bool]) -> None:
        self._clock, self._fit = clock, fit
        self._documents = Documents(store, "uptime", _Uptime, lambda uptime: 3650 * DAY)
        self._known = _Uptime(0)
        self._needed = False
        self._looked: tuple[int, float] | None = None
        """When this process last did, by the clock and by `monotonic`."""

    def up_to_date(self) -> bool:
        """False during an outage, whose length is not known yet. Asking also starts the marks."""
        self._needed = True
        return self._clock.now() - self._known.served_at <= SHORTEST

    def owed(self, state: MatchState) -> int:
        """The milliseconds by which the open turn's deadline has yet to be put back."""
        deadline, owed = state.need_table().deadline or 0, 0
        for began, ended in self._known.outages:
            if ended > state.active_at and began < deadline + owed:
                owed += ended - max(began, state.active_at)
        return owed

    async def begin(self) -> None:
        """Before a slow match is made."""
        if not self.up_to_date():
            await self.mark()

    async def mark(self) -> None:
        if self._fit():
            self._known = await self._documents.change("", self._marked) or self._known
            self._looked = self._clock.now(), monotonic()

    def _marked(self, before: _Uptime | None) -> _Uptime | None:
        now = self._clock.now()
        if before is None:
            return _Uptime(now) if self._needed else None
        if 0 <= now - before.served_at < MARK_SECONDS * SECOND // 2:
            return before
        began = before.served_at
        if self._looked and self._clock.jumped_at <= self._looked[0]:
            # An outage cannot have lasted longer than this process has gone without looking.
            began = max(began, now - int((monotonic() - self._looked[1]) * SECOND))
        gap = [(began, now)] if now - began > SHORTEST else []
        return _Uptime(now, _still_owed([*before.outages, *gap], now))


def _still_owed(outages: list[Span], now: int) -> tuple[Span, ...]:
    kept: list[Span] = []
    lost = 0
    for began, ended in reversed(outages[-MOST_KEPT:]):
        # One that has yet to come is from before the time was set back.
        if 0 <= now - ended <= OUTLIVED + lost:
            kept.append((began, ended))
            lost += ended - began
    return tuple(reversed(kept))
