"""Redis, on connections of our own: the store's would write its format, and a server's would beat."""

import asyncio
from collections.abc import Iterator
from typing import Any

from redis.exceptions import ResponseError

from dicehall_server.cli.doctor.findings import Finding, clock_of, failed, ok, warning
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.redis.client import describe
from dicehall_server.storage.live.redis.peers import milliseconds
from dicehall_server.storage.live.redis.store import info_fields, unfit
from dicehall_server.storage.live.redis.topology import FAILURES, Node, topology_for

NEARLY_FULL = 0.9
_KEY, _CHANNEL = keys.log("doctor"), keys.channel("doctor", 0)
NEEDED = [
    *([name, _KEY] for name in ("GET", "DEL", "EXISTS", "PERSIST", "HGETALL", "ZCARD")),
    *(
        [name, _KEY, "0"]
        for name in ("SET", "RPUSH", "LINDEX", "PEXPIRE", "PEXPIREAT", "ZREM", "ZSCORE", "HDEL")
    ),
    *([name, _KEY, "0", "0"] for name in ("LRANGE", "LSET", "HSET", "ZADD", "ZRANGE", "ZREMRANGEBYSCORE")),
    ["EVALSHA", "0", "0"],
    ["SCAN", "0"],
    ["PUBSUB", "SHARDNUMSUB"],
    ["SSUBSCRIBE", _CHANNEL],
    ["SPUBLISH", _CHANNEL, ""],
]
_MAY = "return redis.acl_check_cmd(unpack(ARGV)) and 1 or 0"
"""Asks whether a command would be allowed, and does not run it."""
_RIGHTS = "Give its user the ACL rules `~dicehall:* &dicehall:* +@all -@admin`."


class RedisCheck:
    def __init__(self, url: str, seconds: float) -> None:
        self._url, self._seconds = url, seconds
        self.owner: str | None = None
        """The id of the database that this Redis was served with."""
        self.reached = False

    def check(self) -> Iterator[Finding]:
        with asyncio.Runner() as self._runner:
            try:
                self._topology = topology_for(self._url)
            except CannotOpen as error:
                yield failed("redis", str(error), "Correct --store.")
                return
            try:
                self._runner.run(asyncio.wait_for(self._topology.refresh(), self._seconds))
                for node in self._topology.nodes:
                    yield from self._node(node)
            except FAILURES as error:
                mend = (
                    _RIGHTS
                    if "permission" in str(error)
                    else "Start Redis, and check --store's host, port and password."
                )
                yield failed("redis", f"Cannot use Redis: {describe(error)}.", mend)
            finally:
                self._runner.run(self._topology.close())

    def _node(self, node: Node) -> Iterator[Finding]:
        where, info = f"Redis at {node[0]}:{node[1]}", info_fields(self._ask(node, "INFO"))
        if fault := unfit(info, self._topology, f"{node[0]}:{node[1]}"):
            yield failed("redis", fault, "Point --store at a primary of Redis 7 or later.")
            return
        yield ok("redis", f"{where} is version {info['redis_version']}.")
        yield _persistence(where, info)
        yield _memory(where, info)
        yield (rights := self._rights(node))
        yield clock_of("redis clock", "Redis's", lambda: milliseconds(self._ask(node, "TIME")))
        if rights.status == "ok" and node == self._topology.node_for(keys.OWNER):
            owner = self._ask(node, "GET", keys.OWNER)
            self.reached, self.owner = True, owner and owner.decode()

    def _rights(self, node: Node) -> Finding:
        try:
            denied = [each[0] for each in NEEDED if not self._ask(node, "EVAL", _MAY, 0, *each)]
        except ResponseError as error:
            return failed("redis rights", f"Scripts do not run: {describe(error)}.", _RIGHTS)
        if denied:
            return failed("redis rights", f"This user is denied {', '.join(denied)}.", _RIGHTS)
        return ok("redis rights", "This user may use our keys, scripts and channels.")

    def _ask(self, node: Node, *command: str | int) -> Any:
        async def ask() -> Any:
            connection = self._topology.connection(node)
            try:
                async with asyncio.timeout(self._seconds):
                    await connection.send_command(*command)
                    return await connection.read_response()
            finally:
                await connection.disconnect(nowait=True)

        return self._runner.run(ask())


def _persistence(where: str, info: dict[str, str]) -> Finding:
    check = "redis persistence"
    if info.get("aof_enabled") != "1":
        mend = "Run `CONFIG SET appendonly yes`, and then put `appendonly yes` in redis.conf."
        return failed(check, f"{where} has AOF off, so a restart loses matches.", mend)
    if "err" in (info.get("aof_last_write_status"), info.get("rdb_last_bgsave_status")):
        return failed(
            check, f"{where} could not write to its disk.", "Free space in its `dir`, and see its log."
        )
    return ok(check, "AOF is on.")


def _memory(where: str, info: dict[str, str]) -> Finding:
    check, used, most = "redis memory", int(info.get("used_memory", 0)), int(info.get("maxmemory", 0))
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        return failed(check, f"{where} may evict matches and accounts.", "Set `maxmemory-policy noeviction`.")
    if most and used > most * NEARLY_FULL:
        report = failed if used >= most else warning
        return report(
            check,
            f"{where} uses {used / most:.0%} of its memory, and play stops at 100%.",
            "Raise `maxmemory`.",
        )
    return ok(check, "Nothing is evicted, and there is room.")
