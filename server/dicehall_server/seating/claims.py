"""One ticket or one seat for each player.

A seat spans two records, the player's and the match's. So the player's record claims the seat first, by
compare-and-set, and the match's log then decides: a claim holds once the log confirms it, and an
unconfirmed one is voided in that log before anything replaces it.
"""

import asyncio
from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_matchmaking.queue import Ticket
from dicehall_server.matches.records import Void
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.seating.aside import Aside
from dicehall_server.storage.documents import Documents
from dicehall_server.storage.live.store import Store
from dicehall_server.wire.replies import Wanted

PATIENCE = 1000
"""Milliseconds that a claim is given to be confirmed, before it is taken for a dead process's."""
REMATCH_PATIENCE = 3000
LINGERING = 600_000
"""For this long after a match, sitting elsewhere tells its rematch not to wait."""


class Wait(Struct, frozen=True):
    """A ticket, and the processes where its player has a socket."""

    ticket: Ticket
    wanted: Wanted
    holders: tuple[str, ...]


class Claim(Struct, frozen=True):
    match: str
    id: str
    at: int
    rematch_of: str | None = None
    tokens: tuple[str, ...] = ()
    """The hashes of the player's tokens, which let them back to this seat while the database is down."""


class Engagement(Struct, frozen=True, omit_defaults=True):
    """The stored record. A confirmed claim ends the wait beside it."""

    wait: Wait | None = None
    claim: Claim | None = None


class Standing(Struct, frozen=True):
    """Where a player really is. `claim` and `room` go with a seat, even one in a finished match."""

    player: str
    stored: bytes | None
    wait: Wait | None = None
    claim: Claim | None = None
    room: Room | None = None

    @property
    def playing(self) -> bool:
        return self.room is not None and self.room.state.status in ("waiting", "playing")

    @property
    def tied(self) -> bool:
        """Whether the seat keeps the player from taking another. One in a paused match does not."""
        return self.room is not None and self.room.state.exclusive

    def check_free(self) -> None:
        if self.tied:
            raise Refusal("already_seated", "You already have a seat in an unfinished match. Leave it first.")


class Claims:
    def __init__(self, store: Store, rooms: Rooms, lifetime: int, keep: int, clock: Clock) -> None:
        """A claim is stored for `lifetime` milliseconds, and a finished match for `keep`."""
        self._rooms, self._keep, self._clock = rooms, keep, clock
        self.aside = Aside(store, rooms, lifetime, clock)
        self._records = Documents(store, "seat", Engagement, lambda record: lifetime if record.claim else DAY)

    async def standing(self, player: str, own: Claim | None = None, over: Container[str] = ()) -> Standing:
        """Settles any claim that is still open, except the caller's `own`.

        The matches that the caller knows to be `over` are not read, which would mean replaying them.
        """
        began = self._clock.now()
        while True:
            record, stored = await self._records.load(player)
            if record is None or record.claim is None:
                return Standing(player, stored, record.wait if record else None)
            claim = record.claim
            if own and claim.id == own.id:
                return Standing(player, stored, claim=claim)
            if claim.match in over:
                return Standing(player, stored)
            room = await self._rooms.open(claim.match)
            if claim.id in room.state.claims:
                if room.state.seat_of(player) is not None and not _long_over(room.state, began):
                    return Standing(player, stored, None, claim, room)
                return await self._cleared(Standing(player, stored))
            # A deleted log no longer shows that it confirmed the claim, and so ended the wait.
            outlived = room.state.table is None and began - claim.at > self._keep
            if room.state.may_confirm(claim.id):
                await (_void(claim, room) if outlived else self._press(claim, room, began))
            elif outlived:
                return await self._cleared(Standing(player, stored))
            else:
                return Standing(player, stored, record.wait)

    async def write(self, standing: Standing, wait: Wait | None, claim: Claim | None) -> Standing | None:
        """Replace the record, unless it has changed since `standing`. The result serves `undo`."""
        if standing.room and standing.playing and not standing.tied:
            await self.aside.add(standing.player, standing.room.id)
        record = Engagement(wait, claim) if wait or claim else None
        if not await self._records.swap(standing.player, standing.stored, record):
            return None
        return replace(standing, stored=self._records.encode(record, standing.stored))

    async def undo(self, claimed: Standing) -> None:
        """Take back a claim that its maker knows will never be confirmed."""
        await self.write(claimed, claimed.wait, claimed.claim)

    async def keep_tokens(self, player: str, good: tuple[str, ...]) -> None:
        def edit(record: Engagement | None) -> Engagement | None:
            if record is None or record.claim is None or record.claim.tokens == good:
                return record
            return replace(record, claim=replace(record.claim, tokens=good))

        await self._records.change(player, edit)

    async def _cleared(self, free: Standing) -> Standing:
        """Drop a spent claim, so that later visits need not replay its match to learn that."""
        try:
            return await self.write(free, None, None) or free
        except Unavailable:
            return free

    async def _press(self, claim: Claim, room: Room, began: int) -> None:
        now = self._clock.now()
        if claim.rematch_of and now - began < REMATCH_PATIENCE:
            # Any process can finish making a rematch, so this one offers to.
            self._rooms.attend(await self._rooms.open(claim.rematch_of))
        elif claim.rematch_of or now - min(claim.at, began) >= PATIENCE:
            await _void(claim, room)
            return
        await asyncio.sleep(0.02)


async def _void(claim: Claim, room: Room) -> None:
    await room.ask(lambda state, now: Void(claim.id) if state.may_confirm(claim.id) else None)


def _long_over(state: MatchState, now: int) -> bool:
    return state.over and now - state.shown_at > LINGERING
