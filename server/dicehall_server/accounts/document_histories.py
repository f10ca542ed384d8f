"""Histories where there is no database: one document for each player, with their latest results."""

import asyncio
from collections.abc import Callable, Collection

from msgspec import Struct
from msgspec.structs import replace

from dicehall_server.accounts.history import PAGE, Result, Totals, unknown_cursor
from dicehall_server.accounts.profiles import Profile, Profiles
from dicehall_server.matches.erasing import ERASED_NAME
from dicehall_server.matches.results import result_of
from dicehall_server.matches.room import Room
from dicehall_server.storage.documents import Documents, DocumentStore

MOST_RESULTS = 100


class History(Struct, frozen=True):
    totals: dict[str, Totals] = {}
    results: tuple[Result, ...] = ()
    """Newest first."""
    linked: bool = False
    """Whether the profile has an email address, which decides how long this is kept."""

    def with_result(self, result: Result, linked: bool) -> "History":
        """The same history if the result is in it, or is so old that it may have dropped off the end."""
        results = self.results
        too_old = len(results) >= MOST_RESULTS and result.finished_at <= results[-1].finished_at
        if too_old or any(each.match == result.match for each in results):
            return self
        before = self.totals.get(result.game, Totals())
        totals = self.totals | {result.game: Totals(before.played + 1, before.won + result.won)}
        newest = sorted((result, *results), key=lambda each: -each.finished_at)
        return History(totals, tuple(newest[:MOST_RESULTS]), linked)

    def page(self, after: str, most: int = PAGE) -> tuple[tuple[Result, ...], str | None]:
        matches = [each.match for each in self.results]
        if after and after not in matches:
            raise unknown_cursor()
        start = matches.index(after) + 1 if after else 0
        end = start + most
        return self.results[start:end], matches[end - 1] if end < len(matches) else None


class DocumentHistories:
    def __init__(self, store: DocumentStore, profiles: Profiles) -> None:
        self._profiles = profiles
        self.documents = Documents(store, "history", History, lambda each: profiles.outlasting(each.linked))
        profiles.renewing.subscribe(self._renew)

    async def totals(self, player: str) -> dict[str, Totals]:
        return (await self.documents.get(player) or History()).totals

    async def page(self, player: str, after: str, most: int = PAGE) -> tuple[tuple[Result, ...], str | None]:
        return (await self._without_the_gone(player)).page(after, most)

    async def record(self, room: Room) -> None:
        """Any process may run this, more than once, for one match."""
        if (result := result_of(room.id, room.state)) is None:
            return
        placings = result.placings
        names, ranks = tuple(each.seat.name for each in placings), tuple(each.rank for each in placings)
        bots = tuple(number for number, each in enumerate(placings) if each.seat.bot)
        accounts = tuple("" if each.seat.bot else each.seat.player for each in placings)
        game, finished_at = result.setup.game, result.finished_at
        for number, each in enumerate(placings):
            if not each.seat.bot:
                own = Result(room.id, game, finished_at, number, names, ranks, bots, each.left, accounts)
                await self._add(each.seat.id, own)

    async def forget(self, player: str) -> None:
        for other in _others(await self.documents.get(player) or History(), player):
            await self._erase(other, lambda result, seat: _account(result, seat) == player)
        await self.documents.change(player, lambda history: None)

    async def erase_names(self, match: str, holders: Collection[str], names: Collection[str]) -> None:
        """By the log's word, since a result of an earlier release does not say whose each name is."""
        for holder in holders:
            await self._erase(
                holder, lambda result, seat: result.match == match and result.names[seat] in names
            )

    async def _without_the_gone(self, player: str) -> History:
        """Nothing tells us when an account expires, so each visit and each look at a history checks."""
        history = await self.documents.get(player) or History()
        others = _others(history, player)
        found = await asyncio.gather(*map(self._profiles.documents.get, others))
        gone = {id for id, profile in zip(others, found, strict=True) if profile is None}
        return (
            await self._erase(player, lambda result, seat: _account(result, seat) in gone)
            if gone
            else history
        )

    async def _erase(self, holder: str, goes: Callable[[Result, int], bool]) -> History:
        def erased(result: Result) -> Result:
            seats = [n for n in range(len(result.names)) if n != result.seat and goes(result, n)]
            names = tuple(ERASED_NAME if n in seats else name for n, name in enumerate(result.names))
            accounts = tuple("" if n in seats else id for n, id in enumerate(result.accounts))
            return replace(result, names=names, accounts=accounts)

        def edit(history: History | None) -> History | None:
            after = history and replace(history, results=tuple(map(erased, history.results)))
            return history if after == history else after

        return await self.documents.change(holder, edit) or History()

    async def _add(self, player: str, result: Result) -> None:
        profile = await self._profiles.documents.get(player)
        if profile is None:
            return
        linked = profile.email is not None
        after = await self.documents.change(
            player, lambda history: (history or History()).with_result(result, linked)
        )
        # A history that this write began may be that of an account deleted a moment ago.
        if after and len(after.results) == 1 and await self._profiles.documents.get(player) is None:
            await self.forget(player)

    async def _renew(self, profile: Profile) -> None:
        linked = profile.email is not None
        await self.documents.change(profile.id, lambda history: history and replace(history, linked=linked))
        await self._without_the_gone(profile.id)


def _others(history: History, player: str) -> list[str]:
    return sorted({id for result in history.results for id in result.accounts} - {"", player})


def _account(result: Result, seat: int) -> str:
    return result.accounts[seat] if result.accounts else ""
