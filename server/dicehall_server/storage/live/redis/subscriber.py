"""Sharded pub/sub: one connection for each server, which times its own pings."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from redis.asyncio.connection import Connection
from redis.exceptions import ConnectionError as RedisConnectionError

from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.redis.topology import FAILURES, Node, Topology

log = logging.getLogger(__name__)

PING_SECONDS = 1
SILENCE_SECONDS = 4
RECONNECT_SECONDS = 0.2


class _Ear:
    def __init__(self) -> None:
        self.channels: set[str] = set()
        self.confirmed: set[str] = set()
        self.commands: list[Any] = []
        self.wake = asyncio.Event()
        self.heard_at = 0.0
        self.retired = self.misplaced = False

    def ask(self, *command: str) -> None:
        self.commands.append(command)
        self.wake.set()


class Subscriber:
    """`deliver` gets a channel and a message, or None each time that a subscription is confirmed."""

    def __init__(
        self, topology: Topology, tasks: Tasks, deliver: Callable[[str, bytes | None], None]
    ) -> None:
        self._topology, self._tasks, self._deliver = topology, tasks, deliver
        self._ears: dict[Node, _Ear] = {}
        self._ear_of: dict[str, _Ear] = {}

    def hears(self, channel: str) -> bool:
        ear = self._ear_of.get(channel)
        return ear is not None and channel in ear.confirmed

    def add(self, channel: str) -> None:
        node = self._topology.node_for(channel)
        if node not in self._ears:
            self._ears[node] = _Ear()
            self._tasks.spawn(self._serve(node, self._ears[node]))
        ear = self._ear_of[channel] = self._ears[node]
        ear.channels.add(channel)
        ear.ask("SSUBSCRIBE", channel)

    def remove(self, channel: str) -> None:
        if ear := self._ear_of.pop(channel, None):
            ear.channels.discard(channel)
            ear.confirmed.discard(channel)
            ear.ask("SUNSUBSCRIBE", channel)

    def follow_topology(self) -> None:
        """After a failover or a resharding, listen where each channel now is."""
        for node, ear in list(self._ears.items()):
            for channel in [each for each in ear.channels if self._topology.node_for(each) != node]:
                self.remove(channel)
                self.add(channel)
            if node not in self._topology.nodes:
                del self._ears[node]
                ear.retired = True
                ear.wake.set()

    def reconnect(self, node: Node) -> None:
        """The address may lead to another server than it did."""
        if ear := self._ears.get(node):
            ear.misplaced = True
            ear.wake.set()

    async def _serve(self, node: Node, ear: _Ear) -> None:
        while not ear.retired:
            connection, ear.misplaced = self._topology.connection(node), False
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    await connection.connect()  # type: ignore[no-untyped-call]
                ear.commands = [("SSUBSCRIBE", channel) for channel in ear.channels]
                ear.heard_at = monotonic()
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._read(connection, ear))
                    group.create_task(self._write(connection, ear))
            except* FAILURES as failures:
                log.debug("Listening to Redis again after %r", failures.exceptions[0])
            finally:
                ear.confirmed.clear()
                ear.commands.clear()
                with contextlib.suppress(*FAILURES):
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _write(self, connection: Connection, ear: _Ear) -> None:
        # Sending on a closed connection would reopen it, without its subscriptions.
        while connection.is_connected and monotonic() - ear.heard_at < SILENCE_SECONDS:
            if ear.retired or ear.misplaced:
                break
            commands, ear.commands = ear.commands or [("PING",)], []
            ear.wake.clear()
            async with asyncio.timeout(SILENCE_SECONDS):
                await connection.send_packed_command(connection.pack_commands(commands), check_health=False)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(PING_SECONDS):
                    await ear.wake.wait()
        raise RedisConnectionError("The connection is silent, or no longer needed")

    async def _read(self, connection: Connection, ear: _Ear) -> None:
        while True:
            reply = await connection.read_response()
            ear.heard_at = monotonic()
            if not isinstance(reply, list) or len(reply) != 3 or not reply[1]:
                continue
            kind, channel = reply[0], reply[1].decode()
            if channel not in ear.channels:
                continue
            if kind == b"smessage":
                self._hand_over(channel, reply[2])
            elif kind == b"ssubscribe":
                ear.confirmed.add(channel)
                self._hand_over(channel, None)
            elif channel in ear.confirmed:
                # Redis unsubscribed us, because the channel's slot is moving.
                ear.confirmed.discard(channel)
                ear.ask("SSUBSCRIBE", channel)

    def _hand_over(self, channel: str, message: bytes | None) -> None:
        try:
            self._deliver(channel, message)
        except Exception:
            log.exception("A listener failed")
