"""Queues that processes share. A ticket lapses unless it is renewed, so a dead process leaves no ghosts."""

from collections.abc import Awaitable, Callable, Sequence
from importlib.resources import files
from typing import Any

from dicehall_matchmaking.queue import Ticket

RunScript = Callable[[str, Sequence[str], Sequence[str | int]], Awaitable[Any]]
"""Runs Lua source with keys and arguments."""

LEASE_MS = 4000
RENEWALS_A_CALL = 500

_SCRIPT = (files(__package__) / "queue.lua").read_text()


class RedisQueues:
    def __init__(self, run: RunScript, lease_ms: int = LEASE_MS) -> None:
        self._run, self._lease_ms = run, lease_ms

    async def put(self, ticket: Ticket) -> int:
        return int(await self._call(ticket.queue, "put", ticket.since, _member(ticket)))

    async def remove(self, ticket: Ticket) -> None:
        await self._call(ticket.queue, "remove", _member(ticket))

    async def take(self, queue: str, least: int, most: int, before: int | None = None) -> list[Ticket]:
        taken = await self._call(queue, "take", least, most, "+inf" if before is None else before)
        return [_ticket(member, queue) for member in taken]

    async def ends(self, queue: str, most: int) -> list[Ticket]:
        oldest, newest = await self._call(queue, "ends", most)
        return sorted({_ticket(member, queue) for member in (*oldest, *newest)})

    async def take_these(self, queue: str, tickets: list[Ticket]) -> bool:
        return bool(await self._call(queue, "take_these", *map(_member, tickets)))

    async def renew(self, queue: str, tickets: list[Ticket]) -> list[Ticket]:
        missing = []
        for start in range(0, len(tickets), RENEWALS_A_CALL):
            missing += await self._call(
                queue, "renew", *map(_member, tickets[start : start + RENEWALS_A_CALL])
            )
        return [_ticket(member, queue) for member in missing]

    async def waiting(self, queue: str) -> int:
        return int(await self._call(queue, "count"))

    async def _call(self, queue: str, action: str, *values: str | int) -> Any:
        line = f"dicehall:queue:{{{queue}}}"
        return await self._run(_SCRIPT, [line, f"{line}:leases"], [action, self._lease_ms, *values])


def _member(ticket: Ticket) -> str:
    return f"{ticket.since} {ticket.id} {ticket.player}"


def _ticket(member: bytes, queue: str) -> Ticket:
    since, id, player = member.decode().split()
    return Ticket(int(since), id, player, queue)
