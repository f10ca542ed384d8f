"""Logs and documents in Redis."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from typing import Any, Self

from redis.exceptions import NoPermissionError

from dicehall_server.runtime.clock import SECOND, Clock, system_time
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.batcher import Batcher
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.redis.client import Client, Word, describe
from dicehall_server.storage.live.redis.peers import BEAT_SECONDS, RedisPeers, milliseconds
from dicehall_server.storage.live.redis.topology import FAILURES, Topology, topology_for
from dicehall_server.storage.live.store import Append, Outcome, Store

_APPEND, _OVERDUE, _LIVE, _SWAP = (keys.script(name) for name in ("append", "overdue", "live", "swap"))
_RESTORE, _REWRITE, _WRITABLE = (keys.script(name) for name in ("restore", "rewrite", "writable"))

TOPOLOGY_SECONDS = 0.5


class RedisStore(Store):
    peers: RedisPeers

    def __init__(self, topology: Topology, clock: Clock) -> None:
        self._topology, self.clock = topology, clock
        self._tasks = Tasks()
        self.client = Client(topology, self._tasks, self.failure)
        self.run_script = self.client.script
        self.peers = RedisPeers(self.client, self._tasks, clock)
        self._batcher: Batcher[Append] = Batcher(self._commit)
        # The partitions that one script call may touch.
        self._groups = [[prefix] for prefix in keys.PREFIXES] if topology.sharded else [keys.PREFIXES]

    @classmethod
    async def connect(cls, url: str, clock: Clock, serving: bool = False) -> Self:
        """A store that does nothing in the background, and ends with `disconnect`."""
        store = cls(topology_for(url), clock)
        try:
            await store._check(serving)
        except BaseException:
            await store.disconnect()
            raise
        return store

    @classmethod
    async def open(cls, url: str, clock: Clock) -> Self:
        store = await cls.connect(url, clock, serving=True)
        store._tasks.repeat(TOPOLOGY_SECONDS, store._follow_topology)
        return store

    def serve(self) -> None:
        self.peers.serving = True
        self._tasks.repeat(BEAT_SECONDS, self.peers.beat)

    def append(self, append: Append) -> None:
        self.client.hold()
        self._batcher.add(append)

    async def read(self, match: str, start: int = 0) -> list[bytes]:
        key = keys.log(match)
        records: list[bytes] = await self.client.call(key, "LRANGE", key, start, -1)
        return records

    async def restore(self, match: str, records: list[bytes], due: int) -> None:
        names = [keys.log(match), keys.due(keys.partition(match))]
        await self.client.script(_RESTORE, names, [match, due, *records])

    async def rewrite(self, match: str, changes: list[tuple[int, bytes, bytes]]) -> None:
        await self.client.script(_REWRITE, [keys.log(match)], [word for each in changes for word in each])

    async def matches(self) -> AsyncIterator[str]:
        async for found in self.client.scan(keys.EVERY_LOG):
            for key in found:
                yield key.partition(":log:")[2]

    async def overdue(self, before: int, postpone_to: int, most: int) -> list[str]:
        each = -(-most // keys.PARTITIONS)
        found = await self._everywhere(_OVERDUE, lambda prefix: [keys.due(prefix)], before, postpone_to, each)
        return [match.decode() for match in found]

    async def live(self, games: list[str], after: str, most: int) -> list[str]:
        found = await self._everywhere(
            _LIVE, lambda prefix: [keys.live(prefix, g) for g in games], after, most
        )
        return sorted(key.decode() for key in found)[:most]

    async def count_open(self) -> int:
        indexes = [keys.due(prefix) for prefix in keys.PREFIXES]
        return sum(await asyncio.gather(*(self.client.call(key, "ZCARD", key) for key in indexes)))

    async def get(self, key: str) -> bytes | None:
        key = keys.document(key)
        value: bytes | None = await self.client.call(key, "GET", key)
        return value

    async def swap(self, key: str, old: bytes | None, new: bytes | None, expires: int) -> bool:
        return bool(await self.client.script(_SWAP, [keys.document(key)], [old or b"", new or b"", expires]))

    async def ping(self) -> None:
        probes = [self.client.send(node, ("EVAL", _WRITABLE, 0)) for node in self._topology.nodes]
        for answer in await asyncio.gather(*probes):
            self.client.checked(answer)

    async def time(self) -> int:
        return await self.peers.time()

    async def warnings(self) -> list[str]:
        found = []
        for node in self._topology.nodes:
            info = info_fields(await self.client.send(node, ("INFO",)))
            where = f"Redis at {node[0]}:{node[1]}"
            if info.get("aof_enabled") == "0":
                found.append(f"{where} has AOF off, so a restart loses matches. Set appendonly yes.")
            if info.get("maxmemory_policy", "noeviction") != "noeviction":
                found.append(f"{where} may evict matches and accounts. Set maxmemory-policy noeviction.")
        channel = keys.channel("check", self._topology.database)
        heard = await self.client.send(self._topology.node_for(channel), ("SPUBLISH", channel, ""))
        if isinstance(heard, NoPermissionError):
            found.append(
                "This Redis user may not use channels, so servers hear of each other's moves seconds late. "
                "Give it the ACL rules `&dicehall:* +@pubsub`."
            )
        return found

    async def close(self) -> None:
        self._batcher.flush()
        with contextlib.suppress(Unavailable):
            await self.peers.retire()
        await self.disconnect()

    async def disconnect(self) -> None:
        await self._tasks.stop()
        await self.client.close()
        await self._topology.close()

    async def _check(self, serving: bool) -> None:
        where = ", ".join(f"{host}:{port}" for host, port in self._topology.seeds)

        async def ask(name: str, *values: Word) -> Any:
            node = self._topology.node_for(str(values[0]) if values else "")
            answer = await self.client.send(node, (name, *values))
            if isinstance(answer, Exception):
                raise answer
            return answer

        try:
            await self._topology.refresh()
            if fault := unfit(info_fields(await ask("INFO")), self._topology, where):
                raise CannotOpen(fault)
            # A small gap may be only the answer's way here, and is left to the timekeeper.
            if abs((time := milliseconds(await ask("TIME"))) - system_time()) > SECOND:
                self.clock.set(time)
            found = await ask("GET", keys.FORMAT_KEY)
            if found is None:
                await ask("SET", keys.FORMAT_KEY, keys.FORMAT, "NX")
            elif int(found) > keys.FORMAT_WITH_DATABASE:
                raise CannotOpen(f"Redis at {where} holds format {int(found)}, from a newer Dicehall.")
            if serving and await ask("GET", keys.MIGRATION) == keys.UNFINISHED:
                raise CannotOpen(f"Redis at {where} holds half a copy. Run `dicehall migrate` to its end.")
        except (*FAILURES, TypeError, AttributeError, ValueError) as error:
            # The last three come from an option in the URL that is not meant to be text.
            raise CannotOpen(f"Cannot use Redis at {where}: {describe(error)}.") from None

    async def _follow_topology(self) -> None:
        before = self._topology.layout
        with contextlib.suppress(*FAILURES):
            await self._topology.refresh()
        if self._topology.layout != before:
            # Writes that went to the old primary may be lost, and players are not to pay for that.
            self.failure()
            self.peers.subscriber.follow_topology()
        await self.client.close_unused()

    async def _everywhere(
        self, script: str, keys_in: Callable[[str], list[str]], *values: Word
    ) -> list[bytes]:
        """Run a script over all partitions. One shard's failure does not hide what the others gave."""
        calls = [
            self.client.script(script, [key for prefix in group for key in keys_in(prefix)], values)
            for group in self._groups
        ]
        answers = await asyncio.gather(*calls, return_exceptions=True)
        given = [answer for answer in answers if isinstance(answer, list)]
        if not given:
            raise Unavailable
        return [each for answer in given for each in answer]

    def _commit(self, appends: list[Append]) -> None:
        groups: dict[str, list[Append]] = defaultdict(list)
        if self._topology.sharded:
            for append in appends:
                groups[keys.partition(append.match)].append(append)
        for group in groups.values() or [appends]:
            self._tasks.spawn(self._send(group))
        self.client.release()

    async def _send(self, appends: list[Append]) -> None:
        names: list[str] = []
        values: list[Word] = [self.peers.process]
        for append in appends:
            match, listing, change = append.match, append.listing, ""
            prefix = keys.partition(match)
            names += (keys.log(match), keys.due(prefix))
            if listing:
                names.append(keys.live(prefix, listing.game))
                change = ("+" if listing.listed else "-") + listing.key
            channel = keys.channel(match, self._topology.database)
            hears = int(self.peers.subscriber.hears(channel))
            values += (
                match,
                append.after,
                append.record,
                append.due,
                int(append.final),
                change,
                channel,
                hears,
            )
        try:
            stored = await self.client.script(_APPEND, names, values, at_once=True)
            outcomes = [Outcome.STORED if each else Outcome.CONFLICT for each in stored]
        except Unavailable:
            outcomes = [Outcome.UNKNOWN] * len(appends)
        for append, outcome in zip(appends, outcomes, strict=True):
            append.answer(outcome)


def unfit(info: dict[str, str], topology: Topology, where: str) -> str | None:
    """Why a server cannot be used as the URL says, from its INFO."""
    if int(info["redis_version"].partition(".")[0]) < 7:
        return f"Redis at {where} is version {info['redis_version']}; 7 or later is needed."
    if info.get("redis_mode", info.get("server_mode")) == "sentinel":
        return f"Redis at {where} is a Sentinel: use redis+sentinel://{where}/SERVICE."
    if info.get("role") == "slave" and type(topology) is Topology:
        return f"Redis at {where} is a replica, which takes no writes. Name its primary."
    if info.get("cluster_enabled") == "1" and not topology.sharded:
        return f"Redis at {where} is part of a cluster: use a redis+cluster:// URL."
    return None


def info_fields(info: object) -> dict[str, str]:
    lines = info.decode().splitlines() if isinstance(info, bytes) else []
    return {name: value for name, _, value in (line.partition(":") for line in lines)}
