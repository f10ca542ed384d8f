"""Fills tables from a queue, first come first seated.

Taking a ticket proves nothing: its player may have cancelled a moment ago. So each is reserved before
the table opens, and those whose table falls through go back to their places.
"""

import asyncio
from typing import Generic, Protocol, TypeVar

from dicehall_matchmaking.queue import Queues, Ticket

Reservation = TypeVar("Reservation")


class Table(Protocol[Reservation]):
    """One attempt at a match."""

    async def reserve(self, ticket: Ticket) -> Reservation | None:
        """Hold the player for this table, unless the ticket has ended."""

    async def open(self, reservations: list[Reservation]) -> bool:
        """Start the match, with bots in any other seats. False if a reservation was lost meanwhile."""

    async def release(self, reservation: Reservation) -> None: ...


class Matchmaker(Generic[Reservation]):
    def __init__(self, queues: Queues) -> None:
        self._queues = queues

    async def fill_table(self, queue: str, size: int, table: Table[Reservation]) -> bool:
        """Try to seat the oldest tickets. False once too few are waiting."""
        tickets = await self._queues.take(queue, size, size)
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

    async def _seat(self, tickets: list[Ticket], needed: list[Ticket], table: Table[Reservation]) -> None:
        answers = await asyncio.gather(*map(table.reserve, tickets))
        held = {ticket: each for ticket, each in zip(tickets, answers, strict=True) if each is not None}
        if all(ticket in held for ticket in needed) and await table.open(list(held.values())):
            return
        # Back in the queue first: a player who cancels waits for the release, and then removes the ticket.
        for ticket, reservation in held.items():
            await self._queues.put(ticket)
            await table.release(reservation)
