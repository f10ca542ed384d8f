"""The other processes on this Redis: what they say, and whether they are alive."""

import asyncio
from collections.abc import Iterable
from time import monotonic

from dicehall_server.runtime.clock import DAY, SECOND, Clock
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.peers import MISSED, NOTICE, Listener, Peers
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.redis.client import Client
from dicehall_server.storage.live.redis.subscriber import Subscriber

BEAT_SECONDS = 0.5
LAPSE = 2000
"""Milliseconds of silence after which a process counts as lost."""

_BEAT = keys.script("beat")


class RedisPeers(Peers):
    shared = True

    def __init__(self, client: Client, tasks: Tasks, clock: Clock) -> None:
        super().__init__()
        self._client, self._clock = client, clock
        self._database = client.topology.database
        self._origin = self.process.encode()
        self._listeners: dict[str, Listener] = {}
        self.subscriber = Subscriber(client.topology, tasks, self._deliver)
        client.on_moved = self.subscriber.reconnect
        self.serving = False
        self._alive = {self.process}
        self._troubled: dict[str, int] = {}
        self._beat_at = self._trust_until = 0.0

    @property
    def subscriptions(self) -> int:
        return len(self._listeners)

    def listen(self, topic: str, listener: Listener) -> None:
        channel = keys.channel(topic, self._database)
        self._listeners[channel] = listener
        self.subscriber.add(channel)

    def ignore(self, topic: str) -> None:
        channel = keys.channel(topic, self._database)
        self._listeners.pop(channel, None)
        self.subscriber.remove(channel)

    def tell(self, topic: str, message: bytes) -> None:
        channel = keys.channel(topic, self._database)
        self._client.cast(channel, "SPUBLISH", channel, self._origin + message)

    def post(self, topic: str, note: bytes) -> None:
        key = keys.notes(topic)
        if note:
            self._client.cast(key, "HSET", key, self.process, note)
            self._client.cast(key, "PEXPIRE", key, 2 * DAY)
        else:
            self._client.cast(key, "HDEL", key, self.process)

    async def notes(self, topic: str) -> dict[str, bytes]:
        key = keys.notes(topic)
        flat = await self._client.call(key, "HGETALL", key)
        notes = {process.decode(): note for process, note in zip(flat[::2], flat[1::2], strict=True)}
        notes.pop(self.process, None)
        await self.living(notes)
        return notes

    def alive(self, process: str) -> bool:
        return process in self._alive

    async def living(self, processes: Iterable[str]) -> list[str]:
        if self.serving and any(
            process not in self._alive and process not in self._troubled for process in processes
        ):
            await self.beat()
        return await super().living(processes)

    def troubled_at(self, process: str) -> int:
        return self._troubled.get(process, 0)

    def any_troubled_at(self) -> int:
        return max(self._troubled.values(), default=0)

    async def beat(self) -> None:
        flat = await self._client.script(_BEAT, [keys.PROCESSES], [self.process, 0])
        now, elapsed = self._clock.now(), monotonic() * SECOND
        if self._beat_at and elapsed - self._beat_at > LAPSE - 500:
            # If Redis was away, then nobody could beat: give the others time to.
            self._trust_until = elapsed + LAPSE
        self._beat_at = elapsed
        silences = {process.decode(): silence for process, silence in zip(flat[::2], flat[1::2], strict=True)}
        alive = {process for process, silence in silences.items() if silence < LAPSE}
        if elapsed < self._trust_until:
            alive |= self._alive
        troubled = {process: at for process, at in self._troubled.items() if process in silences}
        for process, silence in silences.items():
            if process not in alive:
                troubled[process] = now - silence + NOTICE
            elif process in troubled and process not in self._alive:
                troubled[process] = now
        changed = alive != self._alive
        self._alive, self._troubled = alive, troubled
        if changed:
            self.on_change()

    async def time(self) -> int:
        """By the one Redis server that hears the beats."""
        return milliseconds(await self._client.call(keys.PROCESSES, "TIME"))

    async def any_other(self) -> bool:
        """Whether a server is running, asked without becoming one."""
        if not await self._any_beating():
            return False
        # One that was killed a moment ago still looks alive.
        await asyncio.sleep(LAPSE / SECOND)
        return await self._any_beating()

    async def _any_beating(self) -> bool:
        since = await self.time() - LAPSE
        return bool(await self._client.call(keys.PROCESSES, "ZCOUNT", keys.PROCESSES, f"({since}", "+inf"))

    async def retire(self) -> None:
        """Tell the others at once that this process has gone. Its players know already."""
        if self.serving:
            await self._client.script(_BEAT, [keys.PROCESSES], [self.process, NOTICE])

    def _deliver(self, channel: str, message: bytes | None) -> None:
        listener = self._listeners.get(channel)
        if listener is None:
            return
        if message is None:
            listener("", MISSED)
        elif not message.startswith(self._origin):
            size = len(self._origin)
            listener(message[:size].decode(), message[size:])


def milliseconds(time: list[bytes]) -> int:
    """From the answer to TIME."""
    seconds, micros = time
    return int(seconds) * 1000 + int(micros) // 1000
