"""Lets sockets in, or closes them with the reason."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from urllib.parse import urlsplit

from dicehall_server.cleaning import ascii_host
from dicehall_server.matches.viewer import Link
from dicehall_server.runtime import metrics
from dicehall_server.runtime.limits import Limits
from dicehall_server.runtime.logs import Occasional
from dicehall_server.sockets.arrivals import Arrivals
from dicehall_server.sockets.connection import Connection, Services
from dicehall_server.wire import replies

Headers = Callable[[str], list[str]]
"""Every value of one request header."""


class Gate:
    def __init__(self, services: Services, limits: Limits) -> None:
        settings = self.settings = services.settings
        self._services, self._limits = services, limits
        self._origins = {_site(url) for url in (*settings.allow_origin, settings.public_url) if url}
        self._from_address: Counter[str] = Counter()
        self.connections: set[Connection] = set()
        self.arrivals = Arrivals(settings.max_address_connections, limits, self.connections)
        self._log = Occasional(logging.getLogger(__name__))

    def admit(self, link: Link, peer: str, headers: Headers) -> Connection | None:
        """Called after the handshake, since a browser is told nothing of one that fails."""
        if not all(self._allows(origin, headers("host")) for origin in headers("origin")):
            self._log.warning(
                "A socket was refused, since its page's Origin is not its Host. If that page is yours, "
                "have the proxy pass Host on, or name the site in --public-url or --allow-origin"
            )
            link.close(
                replies.NOT_ALLOWED, "This Origin is not allowed. See --public-url and --allow-origin."
            )
            return None
        address = self._limits.address(peer, headers("x-forwarded-for"))
        for limit, passed, reason in (
            ("sockets", len(self.connections) >= self.settings.max_sockets, "The server is full."),
            (
                "address_sockets",
                self._from_address[address.key] >= self.settings.max_address_sockets,
                "Too many connections have come from your network.",
            ),
        ):
            if passed:
                metrics.limited.labels(limit).inc()
            if passed and not address.exempt:
                link.close(replies.AT_CAPACITY, reason)
                return None
        connection = Connection(self._services, link, address, self._dismiss)
        self.connections.add(connection)
        self._from_address[address.key] += 1
        metrics.sockets.inc()
        return connection

    def announce_outage(self, active: bool) -> None:
        self.tell_everyone(replies.Outage(active))

    def tell_everyone(self, reply: replies.Reply) -> None:
        async def tell() -> None:
            message = replies.encode(reply)
            for count, connection in enumerate(list(self.connections), 1):
                if connection.player:
                    connection.link.send(message)
                if count % 100 == 0:
                    await asyncio.sleep(0)

        self._services.tasks.spawn(tell())

    def _dismiss(self, connection: Connection) -> None:
        self.connections.remove(connection)
        key = connection.address.key
        self._from_address[key] -= 1
        if not self._from_address[key]:
            del self._from_address[key]
        metrics.sockets.dec()

    def _allows(self, origin: str, hosts: list[str]) -> bool:
        """Programs send no Origin. A page must be ours, or from a site that the operator named."""
        site = _site(origin)
        if site is None:
            return False
        _, name, port = site
        own = _site(f"//{hosts[0]}") if hosts else None
        # A proxy often passes Host on without its port.
        return site in self._origins or (own is not None and own[1] == name and own[2] in (port, None))


def _site(url: str) -> tuple[str, str, int | None] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
        return (parts.scheme, ascii_host(parts.hostname), port) if parts.hostname else None
    except ValueError:
        return None
