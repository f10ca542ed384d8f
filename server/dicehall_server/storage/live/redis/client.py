"""Commands to Redis. Those made in one tick travel together, over one connection for each server."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from functools import cache
from hashlib import sha1
from time import monotonic
from typing import Any

from hiredis import pack_command
from redis.asyncio.connection import Connection
from redis.exceptions import (
    AskError,
    MasterDownError,
    MovedError,
    NoScriptError,
    ReadOnlyError,
    ResponseError,
)

from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.redis.topology import FAILURES, Node, Topology

log = logging.getLogger(__name__)

Word = bytes | str | int

TIMEOUT_SECONDS = 2
LARGEST_PIPELINE = 500


class _Line:
    """Commands wait while the previous pipeline is answered. A failure is the result of all that wait."""

    def __init__(self, connection: Connection, tasks: Tasks, moved: Callable[[], None]) -> None:
        self.connection = connection
        self._tasks, self._moved = tasks, moved
        self._demoted = False
        self._waiting: list[tuple[Sequence[Word], asyncio.Future[Any]]] = []
        self._ready = 0
        """How many of the waiting commands may go, or are on their way."""

    @property
    def idle(self) -> bool:
        return not self._waiting

    def send(self, command: Sequence[Word]) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        return answer

    def flush(self) -> None:
        if self._waiting and not self._ready:
            self._tasks.spawn(self._drain())
        self._ready = len(self._waiting)

    async def _drain(self) -> None:
        while self._ready:
            commands = [command for command, _ in self._waiting[: min(self._ready, LARGEST_PIPELINE)]]
            results: list[Any] = []
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._exchange(commands, results)
            except Exception as error:
                with contextlib.suppress(*FAILURES):
                    await self.connection.disconnect(nowait=True)
                results += [error] * (len(self._waiting) - len(results))
            for (_, answer), result in zip(self._waiting, results, strict=False):
                if not answer.cancelled():
                    answer.set_result(result)
            del self._waiting[: len(results)]
            self._ready = max(self._ready - len(results), 0)

    async def _exchange(self, commands: list[Any], results: list[Any]) -> None:
        connection = self.connection
        # The connection's own packer checks each word in Python first, which costs ten times as much.
        packed = b"".join([pack_command(tuple(command)) for command in commands])
        await connection.send_packed_command(packed, check_health=False)
        for _ in commands:
            try:
                results.append(await connection.read_response())
            except ResponseError as error:
                results.append(error)
        if self._demoted:
            self._moved()
        # After a failover behind one address, the old primary keeps its connections.
        self._demoted = any(isinstance(each, ReadOnlyError | MasterDownError) for each in results)
        if self._demoted:
            await connection.disconnect(nowait=True)


class Client:
    """A command is sent again only when Redis has said that it did not run it."""

    def __init__(self, topology: Topology, tasks: Tasks, failure: Callable[[], Unavailable]) -> None:
        self.topology = topology
        self._tasks = tasks
        self._failure = failure
        self._lines: dict[Node, _Line] = {}
        self._quiet_until = 0.0
        self._holding = False
        self.on_moved: Callable[[Node], None] = lambda node: None
        """Called on reconnecting to an address that had led to a replica."""

    def hold(self) -> None:
        """A commit is about to go: until `release`, commands wait to share its round trip."""
        self._holding = True

    def release(self) -> None:
        self._holding = False
        for line in self._lines.values():
            line.flush()

    async def call(self, key: str, *command: Word) -> Any:
        """Run a command on the server that holds `key`."""
        return self.checked(await self._route(key, command))

    def cast(self, key: str, *command: Word) -> None:
        """Send a command whose result, or loss, does not matter."""
        self.send(self.topology.node_for(key), command)

    async def script(
        self, source: str, keys: Sequence[str], values: Sequence[Word], at_once: bool = False
    ) -> Any:
        result = await self._route(keys[0], ("EVALSHA", _digest(source), len(keys), *keys, *values), at_once)
        if isinstance(result, NoScriptError):
            result = await self._route(keys[0], ("EVAL", source, len(keys), *keys, *values), at_once)
        return self.checked(result)

    def send(self, node: Node, command: Sequence[Word], at_once: bool = False) -> asyncio.Future[Any]:
        """The future's result is the answer, or the exception."""
        line = self._lines.get(node)
        if line is None:
            connection = self.topology.connection(node)
            line = self._lines[node] = _Line(connection, self._tasks, lambda: self.on_moved(node))
        answer = line.send(command)
        if at_once or not self._holding:
            line.flush()
        return answer

    async def scan(self, pattern: str) -> AsyncIterator[list[str]]:
        """The matching keys on every server, some at a time. One may come twice."""
        for node in self.topology.nodes:
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                cursor, found = self.checked(await self.send(node, scan))
                if found:
                    yield [key.decode() for key in found]

    def checked(self, result: Any) -> Any:
        if not isinstance(result, Exception):
            return result
        if monotonic() >= self._quiet_until:
            self._quiet_until = monotonic() + 10
            log.error("Redis failed: %s", describe(result))
        raise self._failure()

    async def close_unused(self) -> None:
        for node in [node for node in self._lines if node not in self.topology.nodes]:
            if self._lines[node].idle:
                await self._lines.pop(node).connection.disconnect(nowait=True)

    async def close(self) -> None:
        for line in self._lines.values():
            await line.connection.disconnect(nowait=True)

    async def _route(self, key: str, command: Sequence[Word], at_once: bool = False) -> Any:
        result = await self.send(self.topology.node_for(key), command, at_once)
        if isinstance(result, AskError):
            node = (result.host, result.port)
            if not isinstance(result, MovedError):
                self.send(node, ("ASKING",))
            result = await self.send(node, command, at_once)
        return result


def describe(error: BaseException) -> str:
    return (str(error) or "no answer in time").splitlines()[0].rstrip(".")


@cache
def _digest(source: str) -> str:
    return sha1(source.encode(), usedforsecurity=False).hexdigest()
