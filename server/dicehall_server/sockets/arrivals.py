"""The connections that are not players' sockets: HTTP, and sockets that are being closed."""

import asyncio
import logging
from collections.abc import Sized
from typing import Protocol

from dicehall_server.runtime import metrics
from dicehall_server.runtime.files import file_limit
from dicehall_server.runtime.limits import Limits
from dicehall_server.runtime.logs import Occasional

SPARE_FILES = 128
"""Left for the store, the page's files and the analyst."""


class Arrival(Protocol):
    @property
    def dawdling(self) -> bool:
        """Whether the server is waiting for the client, rather than working for it."""

    def drop(self) -> None: ...


class Arrivals:
    """At a limit, the oldest dawdler makes way, so that nobody can lock out those who share an address."""

    def __init__(self, most: int, limits: Limits, sockets: Sized) -> None:
        self._most, self._limits, self._sockets = most, limits, sockets
        self._from_address: dict[str, dict[Arrival, None]] = {}
        self._keys: dict[Arrival, str] = {}
        self._log = Occasional(logging.getLogger(__name__))

    def admit(self, arrival: Arrival, transport: asyncio.BaseTransport) -> bool:
        peer = (transport.get_extra_info("peername") or ("",))[0]
        address = self._limits.peer(peer)
        others = self._from_address.get(address.key, {})
        # A proxy's connections are everybody's.
        if len(others) >= self._most and not self._limits.is_proxy(peer):
            metrics.limited.labels("address_connections").inc()
            if not address.exempt and not self._make_way(others):
                return False
        if self._short_of_files(transport) and not self._make_way(
            max(self._from_address.values(), key=len, default={})
        ):
            return False
        self._from_address.setdefault(address.key, {})[arrival] = None
        self._keys[arrival] = address.key
        return True

    def dismiss(self, arrival: Arrival) -> None:
        if (key := self._keys.pop(arrival, None)) is not None:
            del self._from_address[key][arrival]
            if not self._from_address[key]:
                del self._from_address[key]

    def _make_way(self, arrivals: dict[Arrival, None]) -> bool:
        oldest = next((each for each in arrivals if each.dawdling), None)
        if oldest:
            self.dismiss(oldest)
            oldest.drop()
        return oldest is not None

    def _short_of_files(self, transport: asyncio.BaseTransport) -> bool:
        """Once none is left, uvloop drops callers in silence."""
        socket, limit = transport.get_extra_info("socket"), file_limit()
        crowded = len(self._keys) + len(self._sockets) >= max(limit - SPARE_FILES, limit // 2)
        # A new file gets the lowest free number, so a high one shows that something else has taken the rest.
        if not crowded and (socket is None or socket.fileno() < limit - 4):
            return False
        metrics.limited.labels("files").inc()
        self._log.warning(
            "The limit of %d open files is nearly reached, so connections are being dropped. "
            "Raise it with `ulimit -n`, or systemd's LimitNOFILE",
            limit,
        )
        return True
