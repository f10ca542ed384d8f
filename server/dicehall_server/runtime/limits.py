"""Who a request comes from, and how much one address may ask of this process."""

import logging
import re
from collections import Counter
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from dicehall_engine import Refusal
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import HOUR, MINUTE, SECOND, Clock
from dicehall_server.runtime.logs import Occasional
from dicehall_server.settings import Settings

MOST_ADDRESSES = 200_000
"""A window forgets its counts past this many addresses, so that counting cannot exhaust memory."""

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


@dataclass(frozen=True, slots=True)
class Address:
    """`key` is what limits count by: an IPv4 address, or the /64 that one IPv6 household has."""

    key: str
    exempt: bool


class Window:
    """Counts for each address, which start again every `period`."""

    def __init__(self, clock: Clock, name: str, most: int, period: int, message: str) -> None:
        self._name, self._most, self._period, self._message = name, most, period, message
        self._clock = clock
        self._counts: Counter[str] = Counter()
        self._ends = 0

    def check(self, address: Address) -> None:
        now = self._clock.now()
        if now >= self._ends or len(self._counts) > MOST_ADDRESSES:
            self._counts, self._ends = Counter(), now + self._period
        if self._counts[address.key] >= self._most:
            refuse(self._name, address, f"{self._message} Try again in {(self._ends - now) // SECOND + 1} s.")

    def count(self, address: Address) -> None:
        self._counts[address.key] += 1

    def spend(self, address: Address) -> None:
        self.check(address)
        self.count(address)


def refuse(limit: str, address: Address, message: str) -> None:
    """A limit was passed: note it, and refuse unless the address is exempt."""
    metrics.limited.labels(limit).inc()
    if not address.exempt:
        raise Refusal("rate_limited", message)


class Limits:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._proxies = _networks(settings.trusted_proxy)
        self._exempt = _networks(settings.exempt_address)
        self._log = Occasional(logging.getLogger(__name__))
        self.guests = Window(
            clock,
            "guests",
            settings.max_address_guests,
            HOUR,
            "Too many new guests have come from your network.",
        )
        self.rooms = Window(
            clock,
            "new_rooms",
            settings.max_address_rooms,
            HOUR,
            "Too many rooms were opened from your network.",
        )
        self.abandoned = Window(
            clock,
            "abandoned",
            settings.max_address_rooms,
            HOUR,
            "Your network has abandoned too many matches.",
        )
        self.wrong_codes = Window(
            clock,
            "wrong_codes",
            settings.max_address_wrong_codes,
            MINUTE,
            "Too many wrong room codes were tried.",
        )
        self.requests = Window(
            clock,
            "requests",
            settings.max_address_requests,
            MINUTE,
            "Too many requests have come from your network.",
        )

    def address(self, peer: str, forwarded: list[str]) -> Address:
        """The nearest hop that is not one of our proxies. `forwarded` holds the X-Forwarded-For headers."""
        hops = ",".join(forwarded).split(",") if forwarded else []
        if hops and not self.is_proxy(peer):
            self._log.warning(
                "X-Forwarded-For came from %s, and was ignored. If that is your proxy, name it in "
                "--trusted-proxy, or all players count as one address",
                peer,
            )
        while hops and self.is_proxy(peer):
            earlier = hops.pop().strip()
            if _parsed(earlier) is None:
                self._log.warning(
                    "The proxy at %s sent an X-Forwarded-For that is no address, "
                    "so its players count as one address",
                    _parsed(peer),
                )
                break
            peer = earlier
        return self.peer(peer)

    def peer(self, peer: str) -> Address:
        found = _parsed(peer)
        if found is None:
            return Address(peer, exempt=False)
        key = str(found) if found.version == 4 else found.packed[:8].hex()
        return Address(key, any(found in network for network in self._exempt))

    def is_proxy(self, peer: str) -> bool:
        found = _parsed(peer) if self._proxies else None
        return found is not None and any(found in proxy for proxy in self._proxies)


def _networks(texts: tuple[str, ...]) -> list[IPv4Network | IPv6Network]:
    return [ip_network(text, strict=False) for text in texts]


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies, such as Azure's, add the client's port."""
    with_port = _WITH_PORT.fullmatch(text)
    try:
        address = ip_address(with_port[1] or with_port[2] if with_port else text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
