"""Queues for a single process. Their tickets end with it, so none needs to lapse."""

from bisect import bisect_left
from collections import defaultdict

from dicehall_matchmaking.queue import Ticket


class MemoryQueues:
    def __init__(self) -> None:
        self._lines: dict[str, list[Ticket]] = defaultdict(list)
        self._present: set[str] = set()

    async def put(self, ticket: Ticket) -> int:
        line = self._lines[ticket.queue]
        if ticket.id not in self._present:
            self._present.add(ticket.id)
            line.insert(bisect_left(line, ticket), ticket)
        return len(line)

    async def remove(self, ticket: Ticket) -> None:
        if ticket.id in self._present:
            self._present.remove(ticket.id)
            line = self._lines[ticket.queue]
            del line[bisect_left(line, ticket)]

    async def take(self, queue: str, least: int, most: int, before: int | None = None) -> list[Ticket]:
        line = self._lines[queue]
        taken = [ticket for ticket in line[:most] if before is None or ticket.since <= before]
        if len(taken) < least:
            return []
        del line[: len(taken)]
        self._present.difference_update(ticket.id for ticket in taken)
        return taken

    async def ends(self, queue: str, most: int) -> list[Ticket]:
        line = self._lines[queue]
        return sorted({*line[:most], *line[-most:]})

    async def take_these(self, queue: str, tickets: list[Ticket]) -> bool:
        if not all(ticket.id in self._present for ticket in tickets):
            return False
        for ticket in tickets:
            await self.remove(ticket)
        return True

    async def renew(self, queue: str, tickets: list[Ticket]) -> list[Ticket]:
        return [ticket for ticket in tickets if ticket.id not in self._present]

    async def waiting(self, queue: str) -> int:
        return len(self._lines[queue])
