"""Names in the live store. Nothing leads from a player to all their logs, and Redis says nothing when an
account expires. So a slow walk over every log looks for people who have no account."""

import asyncio
from collections.abc import Collection
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from dicehall_server.accounts.profiles import Profiles
from dicehall_server.matches.erasing import Names
from dicehall_server.matches.records import Erased
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import DAY, MINUTE, Clock
from dicehall_server.runtime.events import Steps
from dicehall_server.seating.claims import Claims
from dicehall_server.storage.documents import Documents
from dicehall_server.storage.live.store import Store

PAUSE_SECONDS = 0.02
"""Between two logs."""
LEASE = 2 * MINUTE
"""A walk whose process has been silent for this long is begun again by another."""


class _Walk(Struct, frozen=True):
    due: int
    asked: int = 0
    """Counts deletions, so that one during a walk calls for another."""
    held_until: int = 0


class LiveErasure:
    def __init__(self, store: Store, rooms: Rooms, claims: Claims, profiles: Profiles, clock: Clock) -> None:
        self._store, self._rooms, self._claims = store, rooms, claims
        self._profiles, self._clock = profiles, clock
        self._walks = Documents(store, "erasure", _Walk, lambda walk: 365 * DAY)
        self.erased: Steps[[str, Collection[str], Collection[str]]] = Steps()
        """Given a match, the accounts that are still named in it, and the names that are about to go."""

    async def forget(self, player: str) -> None:
        """At once where the player sits, and soon everywhere else."""
        standing = await self._claims.standing(player)
        for room in filter(None, [standing.room, *await self._claims.aside.matches(player)]):
            await self._erase(room.id, {player})
        now = self._clock.now()
        await self._walks.change(
            "walk", lambda walk: replace(walk, due=now, asked=walk.asked + 1) if walk else _Walk(now)
        )

    async def walk(self) -> None:
        """Returns at once unless one is due and no other process is at it."""
        began, (walk, stored) = self._clock.now(), await self._walks.load("walk")
        if walk is None:
            await self._walks.swap("walk", None, _Walk(began + DAY))
        elif began >= max(walk.due, walk.held_until) and await self._walks.swap(
            "walk", stored, replace(walk, held_until=began + LEASE)
        ):
            await self._visit_all()
            await self._walks.change(
                "walk",
                lambda now: _Walk(began + DAY) if now is None or now.asked == walk.asked else _Walk(began),
            )

    async def _visit_all(self) -> None:
        renewed = self._clock.now()
        async for match in self._store.matches():
            named = Names(await self._store.read(match)).accounts
            if gone := {each for each in named if await self._profiles.documents.get(each) is None}:
                await self._erase(match, gone)
            if self._clock.now() - renewed > LEASE // 4:
                renewed = self._clock.now()
                await self._hold(renewed + LEASE)
            await asyncio.sleep(PAUSE_SECONDS)

    async def _hold(self, until: int) -> None:
        await self._walks.change("walk", lambda walk: walk and replace(walk, held_until=until))

    async def _erase(self, match: str, gone: set[str]) -> None:
        """The log's own names go last, since they are what shows that there is work to do."""
        told = False
        while True:
            log = await self._store.read(match)
            found = Names(log)
            changed, names = found.erase(gone)
            if not changed:
                return
            if not told:
                await self.erased.run(match, found.accounts - gone, names)
                await self._tell(match, gone)
                told = True
            await self._store.rewrite(match, [(place, log[place], new) for place, new in changed.items()])

    async def _tell(self, match: str, gone: set[str]) -> None:
        """Every process's copy of the match, and its sockets, hear of it through the log."""
        room = await self._rooms.open(match)
        for account in gone:
            await room.ask(partial(_erased, account))
        await self._rooms.bookmarks.forget(match)


def _erased(account: str, state: MatchState, now: int) -> Erased | None:
    return Erased(account) if state.table else None
