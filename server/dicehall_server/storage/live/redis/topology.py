"""Which Redis server holds a key, and how to connect to it. Nothing here retries."""

import asyncio
from bisect import bisect_right
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import Connection, RedisSSLContext, SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError

from dicehall_server.runtime.failures import CannotOpen

Node = tuple[str, int]

FAILURES = (RedisError, OSError, TimeoutError)
DISCOVERY_SECONDS = 0.5
_NOT_OURS = ("decode_responses", "encoding", "encoding_errors", "max_connections", "timeout")
"""Options for another program's decoding and pool, which a URL that is shared with it may carry."""
SCHEMES = [f"{base}{kind}" for kind in ("", "+sentinel", "+cluster") for base in ("redis", "rediss")]


class Topology:
    """One server."""

    sharded = False

    def __init__(self, seeds: list[Node], options: dict[str, Any]) -> None:
        self.seeds = seeds
        self.nodes = seeds[:1]
        self.database: int = options.get("db", 0)
        self._connection_class = options.pop("connection_class", Connection)
        self._tls: RedisSSLContext | None = None
        self._options = options | {"protocol": 2, "retry": Retry(NoBackoff(), 0), "socket_timeout": None}

    @property
    def layout(self) -> object:
        """Differs whenever `node_for` does."""
        return self.nodes

    def node_for(self, key: str) -> Node:
        return self.nodes[0]

    def connection(self, node: Node) -> Connection:
        made: Connection = self._connection_class(**self._options | {"host": node[0], "port": node[1]})
        if isinstance(made, SSLConnection):
            # Loading the system's certificates holds up the event loop, so it is done once, at start.
            made.ssl_context = self._tls = self._tls or made.ssl_context
            made.ssl_context.get()
        return made

    async def refresh(self) -> None:
        """Find out where the data is now."""

    async def close(self) -> None:
        """Drop any connections kept for `refresh`."""


class SentinelTopology(Topology):
    def __init__(self, seeds: list[Node], options: dict[str, Any], service: str) -> None:
        own = {name: value for name, value in options.items() if name.startswith("ssl_")}
        own |= {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        own |= {"ssl": "connection_class" in options, "protocol": 2}
        own |= {"socket_timeout": DISCOVERY_SECONDS, "socket_connect_timeout": DISCOVERY_SECONDS}
        super().__init__(seeds, options)
        self._service = service
        self._sentinel = Sentinel(seeds, sentinel_kwargs=own)

    async def refresh(self) -> None:
        try:
            host, port = await self._sentinel.discover_master(self._service)
        except MasterNotFoundError as error:
            # Its own message is a page of object descriptions.
            refused = " (a Sentinel refused the password)" if "AuthenticationError" in str(error) else ""
            raise RedisConnectionError(
                f"no Sentinel names a primary for {self._service!r}{refused}"
            ) from None
        self.nodes = [(host, int(port))]

    async def close(self) -> None:
        await self._sentinel.aclose()


class ClusterTopology(Topology):
    sharded = True

    def __init__(self, seeds: list[Node], options: dict[str, Any]) -> None:
        super().__init__(seeds, options)
        self._first_slots = [0]
        self._owners = self.nodes
        self._informant: Connection | None = None

    @property
    def layout(self) -> object:
        return self._first_slots, self._owners

    def node_for(self, key: str) -> Node:
        return self._owners[bisect_right(self._first_slots, key_slot(key.encode())) - 1]

    async def refresh(self) -> None:
        problem: Exception = RedisConnectionError("the cluster has no slots")
        for node in dict.fromkeys([None, *self.nodes, *self.seeds]):
            informant = self._informant = self.connection(node) if node else self._informant
            if informant is None:
                continue
            try:
                async with asyncio.timeout(DISCOVERY_SECONDS):
                    await informant.send_command("CLUSTER", "SLOTS")
                    ranges = sorted(await informant.read_response(), key=lambda each: each[0])
                if ranges:
                    self._first_slots = [each[0] for each in ranges]
                    self._owners = [
                        ((each[2][0] or b"").decode() or informant.host, each[2][1]) for each in ranges
                    ]
                    self.nodes = sorted(set(self._owners))
                    return
            except FAILURES as error:
                problem = error
            await self.close()
        raise problem

    async def close(self) -> None:
        informant, self._informant = self._informant, None
        if informant:
            await informant.disconnect(nowait=True)


def topology_for(url: str) -> Topology:
    """Errors never repeat the URL, which may hold a password."""
    scheme, _, rest = url.partition("://")
    if scheme not in SCHEMES:
        known = ", ".join(f"{each}://" for each in SCHEMES)
        raise CannotOpen(f"--store takes a file path or one of {known}, not {scheme}://.")
    base, _, kind = scheme.partition("+")
    authority = rest.partition("?")[0].partition("/")[0]
    path, _, query = rest[len(authority) :].partition("?")
    login, at, hosts = authority.rpartition("@")
    steps = [step for step in path.split("/") if step]
    service = unquote(steps.pop(0)) if kind == "sentinel" and steps else ""
    if kind == "sentinel" and not service:
        raise CannotOpen("A Sentinel URL names its service: redis+sentinel://host:26379,host:26379/service.")
    if len(steps) > 1 or not all(step.isdigit() for step in steps):
        raise CannotOpen("The path of a Redis URL is a database number, as in redis://host:6379/0.")
    try:
        seeds = [_node(host, 26379 if kind == "sentinel" else 6379) for host in hosts.split(",")]
        options = dict(parse_url(f"{base}://{login}{at}host/{''.join(steps)}?{query}"))
        options = {name: value for name, value in options.items() if name not in _NOT_OURS}
        if kind == "sentinel":
            topology: Topology = SentinelTopology(seeds, options, service)
        else:
            topology = ClusterTopology(seeds, options) if kind else Topology(seeds, options)
        topology.connection(seeds[0])
    except OSError as error:
        raise CannotOpen(f"Cannot load a certificate that the Redis URL names: {error.strerror}.") from None
    except (ValueError, TypeError, AttributeError, RedisError):
        raise CannotOpen(
            "The Redis URL has a bad host, port or option; escape / ? # in a password."
        ) from None
    return topology


def _node(host: str, default_port: int) -> Node:
    parts = urlsplit(f"//{host}")
    return parts.hostname or "localhost", parts.port or default_port
