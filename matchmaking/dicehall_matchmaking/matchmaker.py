"""Fills tables from a queue, first come first seated.

Taking a ticket proves nothing: its player may have cancelled a moment ago. So each is reserved before
the table opens, and those whose table falls through go back to their places.
Two players who are kept apart both keep their places, and hold up nobody behind them.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import Generic, Protocol, TypeVar

from dicehall_matchmaking.queue import Queues, Ticket

Reservation = TypeVar("Reservation")
Pairs = set[frozenset[str]]
KeptApart = Callable[[Collection[str]], Awaitable[Pairs]]
"""The pairs of these players that may not share a table."""

LOOK_AHEAD = 32
"""From each end of a queue, so that a crowd at its head who have all blocked each other cannot stop it."""


class Table(Protocol[Reservation]):
    """One attempt at a match."""

    async def reserve(self, ticket: Ticket) -> Reservation | None:
        """Hold the player for this table, unless the ticket has ended."""

    async def open(self, reservations: list[Reservation]) -> bool:
        """Start the match, with bots in any other seats. False if a reservation was lost meanwhile."""

    async def release(self, reservation: Reservation) -> None: ...


async def nobody_apart(players: Collection[str]) -> Pairs:
    return set()


class Matchmaker(Generic[Reservation]):
    """For one queue."""

    def __init__(self, queues: Queues, kept_apart: KeptApart = nobody_apart) -> None:
        self._queues, self._kept_apart = queues, kept_apart
        self._wary = False
        """Some who wait cannot share a table, so tickets are chosen first and taken after."""
        self._choosing = asyncio.Lock()
        self.seating: set[Ticket] = set()
        """The tickets that are out of the queue because this matchmaker is seating them."""

    async def fill_table(self, queue: str, size: int, table: Table[Reservation]) -> bool:
        """Try to seat the oldest tickets that can share a table. False once there are too few."""
        tickets = await (self._choose(queue, size) if self._wary else self._queues.take(queue, size, size))
        if tickets:
            await self._seat(tickets, tickets, table)
        return bool(tickets)

    async def start_now(
        self, ticket: Ticket, size: int, waited_since: int, table: Table[Reservation]
    ) -> None:
        """Seat this player at once, with anyone who has waited since before a time."""
        await self._queues.remove(ticket)
        others = await self._queues.take(ticket.queue, 1, size - 1, waited_since)
        await self._seat(sorted({ticket, *others}), [ticket], table)

    async def _choose(self, queue: str, size: int) -> list[Ticket]:
        async with self._choosing:
            while True:
                waiting = await self._queues.ends(queue, LOOK_AHEAD)
                apart = await self._kept_apart([ticket.player for ticket in waiting])
                self._wary = bool(apart)
                groups = (_company(first, waiting, apart, size) for first in waiting)
                chosen = next((group for group in groups if len(group) == size), [])
                if not chosen or await self._queues.take_these(queue, chosen):
                    return chosen

    async def _seat(self, tickets: list[Ticket], needed: list[Ticket], table: Table[Reservation]) -> None:
        self.seating.update(tickets)
        try:
            await self._seat_or_put_back(tickets, needed, table)
        finally:
            self.seating.difference_update(tickets)

    async def _seat_or_put_back(
        self, tickets: list[Ticket], needed: list[Ticket], table: Table[Reservation]
    ) -> None:
        apart = await self._kept_apart([ticket.player for ticket in tickets])
        self._wary = self._wary or bool(apart)
        answers = await asyncio.gather(*map(table.reserve, tickets))
        held = {ticket: each for ticket, each in zip(tickets, answers, strict=True) if each is not None}
        company = _company(needed[0], list(held), apart, len(tickets))
        complete = all(ticket in held and ticket in company for ticket in needed)
        seated = company if complete and await table.open([held[ticket] for ticket in company]) else []
        # Back in the queue first: a player who cancels waits for the release, and then removes the ticket.
        for ticket, reservation in held.items():
            if ticket not in seated:
                await self._queues.put(ticket)
                await table.release(reservation)


def _company(first: Ticket, waiting: list[Ticket], apart: Pairs, most: int) -> list[Ticket]:
    """`first`, and the oldest others who can sit with it and with each other."""
    group = [first]
    for ticket in waiting:
        if len(group) == most:
            break
        if ticket != first and not any(frozenset((ticket.player, each.player)) in apart for each in group):
            group.append(ticket)
    return sorted(group)
