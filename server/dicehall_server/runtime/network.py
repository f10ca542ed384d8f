"""The address at which other devices can reach this server."""

import socket
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from dicehall_server.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback


def is_everywhere(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_url(settings: Settings) -> str | None:
    """None if the server listens on loopback alone, or the machine has no other address."""
    host = _outward_address() if is_everywhere(settings.host) else settings.host
    return url(host, settings.port) if host and not is_loopback(host) else None


def invite_base(settings: Settings, host_header: str) -> str | None:
    """What invite links start with; None when the page's own address will do."""
    if settings.public_url:
        return settings.public_url
    try:
        seen = urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return None
    return lan_url(settings) if is_loopback(seen) or is_everywhere(seen) else None


@cache
def _outward_address() -> str | None:
    """Connecting a UDP socket sends nothing: it only asks which interface would be used."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        pass
    try:
        return next(
            (each for each in socket.gethostbyname_ex(socket.gethostname())[2] if not is_loopback(each)), None
        )
    except OSError:
        return None
