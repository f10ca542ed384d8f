"""Sentinel and Cluster, each made of real servers on loopback."""

import contextlib
import os
from functools import partial

import redis

from tests.harness import RedisServer, free_port, until

PROGRAM = os.environ.get("TEST_REDIS_PROGRAM", "redis-server")
"""Name valkey-server here to run the same tests on Valkey."""
Redis = partial(RedisServer, program=PROGRAM)
AT_ONCE = ("--repl-diskless-sync-delay", 0)
WRITING_FIRST = ("--appendfsync", "no")
"""With `everysec`, Redis puts off writing while the disk syncs, so a kill can lose what it has answered."""


def ask(server, *command):
    with server.client() as client:
        return client.execute_command(*command)


def promoted(client):
    """Sentinel closes every connection to a replica as it promotes it."""
    try:
        return client.role()[0] == b"master"
    except redis.ConnectionError:
        return False


class Sentinel(RedisServer):
    def __init__(self, primary):
        super().__init__(program=PROGRAM)
        (self.folder / "sentinel.conf").write_text(
            f"port {self.port}\nbind 127.0.0.1\nsentinel monitor hall 127.0.0.1 {primary.port} 1\n"
            "sentinel down-after-milliseconds hall 2000\nsentinel failover-timeout hall 5000\n"
        )

    def command(self):
        return [self.program, str(self.folder / "sentinel.conf"), "--sentinel"]


@contextlib.asynccontextmanager
async def sentinel_group():
    """The URL, the primary and its replica. The URL's first Sentinel is down."""
    with Redis(*AT_ONCE) as primary, Redis("--replicaof", "127.0.0.1", primary.port) as replica:
        await until(lambda: ask(replica, "INFO")["master_link_status"] == "up")
        with Sentinel(primary) as sentinel, sentinel.client() as client:
            # After a stall of 2 s it would otherwise refuse to act for 30 s.
            client.execute_command("SENTINEL", "DEBUG", "TILT-TRIGGER", 600_000)
            await until(lambda: any(each["master-port"] for each in client.sentinel_slaves("hall")))
            yield f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/hall", primary, replica


@contextlib.asynccontextmanager
async def cluster(shards=3, spares=0):
    """The URL and the servers: first those that share the slots, then those that have none."""
    with contextlib.ExitStack() as stack:
        buses = [free_port() for _ in range(shards + spares)]
        nodes = [
            stack.enter_context(Redis("--cluster-enabled", "yes", "--cluster-port", bus, *AT_ONCE))
            for bus in buses
        ]
        for number, node in enumerate(nodes):
            ask(node, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(nodes):
            if number < shards:
                slots = number * 16384 // shards, (number + 1) * 16384 // shards - 1
                ask(node, "CLUSTER", "ADDSLOTSRANGE", *slots)
            for other, bus in zip(nodes[:number], buses, strict=False):
                ask(node, "CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        await until(lambda: all(b"cluster_state:ok" in ask(node, "CLUSTER", "INFO") for node in nodes))
        yield f"redis+cluster://127.0.0.1:{nodes[0].port}", nodes
