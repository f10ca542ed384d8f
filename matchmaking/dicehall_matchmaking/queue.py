"""What a queue of tickets does, wherever it is kept."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True, order=True)
class Ticket:
    """One player's place in one queue. Tickets sort by `since`, in microseconds since the epoch."""

    since: int
    id: str
    player: str
    queue: str


class Queues(Protocol):
    """Every queue, by name. Each call is atomic."""

    async def put(self, ticket: Ticket) -> int:
        """Add a ticket in its place, unless it is there. Gives how many now wait."""

    async def remove(self, ticket: Ticket) -> None: ...

    async def take(self, queue: str, least: int, most: int, before: int | None = None) -> list[Ticket]:
        """The oldest tickets, up to `most`, from before a time; none unless there are `least`."""

    async def ends(self, queue: str, most: int) -> list[Ticket]:
        """The oldest `most` tickets and the newest `most`, in order. They stay in the queue."""

    async def take_these(self, queue: str, tickets: list[Ticket]) -> bool:
        """All of them; or none, if one is no longer there."""

    async def renew(self, queue: str, tickets: list[Ticket]) -> list[Ticket]:
        """Keep tickets from lapsing. Gives those that are not in the queue."""

    async def waiting(self, queue: str) -> int: ...
