"""The `--mail` URL: which SMTP server takes our mail, and how."""

import ssl
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.headerregistry import Address
from ipaddress import ip_address
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from dicehall_server.accounts.addresses import for_transport
from dicehall_server.runtime.network import is_loopback

_PORTS = {"smtp": 587, "smtps": 465}
_OPTIONS = ("from", "starttls", "ca")


@dataclass(frozen=True, kw_only=True)
class MailServer:
    host: str
    port: int
    tls: bool
    starttls: bool | None
    """None takes it if it is offered."""
    user: str | None
    password: str | None = field(repr=False)
    sender: Address
    ca_file: str | None

    @property
    def connection_options(self) -> dict[str, Any]:
        """As aiosmtplib takes them."""
        security = {"use_tls": self.tls, "start_tls": self.starttls, "cert_bundle": self.ca_file}
        return {
            "hostname": self.host,
            "port": self.port,
            "username": self.user,
            "password": self.password,
        } | security


def mail_server(url: str, public_url: str) -> MailServer:
    """Raises ValueError, in words that never repeat the URL, since it holds a password."""
    try:
        parts = urlsplit(url)
        port = parts.port or _PORTS[parts.scheme]
        sound = parts.scheme in _PORTS and parts.path in ("", "/") and not parts.fragment
    except (ValueError, KeyError):
        sound = False
    if not sound or not parts.hostname:
        raise ValueError(
            "it must look like smtp://USER:PASSWORD@HOST:587?from=ADDRESS, or start with smtps://. "
            "Percent-encode any / ? or # in the password."
        )
    if not public_url:
        raise ValueError("mail needs --public-url, from which its links are built.")
    # In an address, a plus is not a space.
    options = dict(parse_qsl(parts.query.replace("+", "%2B"), keep_blank_values=True))
    if not options.keys() <= set(_OPTIONS):
        raise ValueError(f"its only options are {', '.join(_OPTIONS)}.")
    if bool(parts.username) != bool(parts.password):
        raise ValueError("a login needs both a user and a password.")
    user = unquote(parts.username) if parts.username else None
    usual_sender = user if user and "@" in user else f"dicehall@{_domain(public_url)}"
    return MailServer(
        host=parts.hostname,
        port=port,
        tls=parts.scheme == "smtps",
        starttls=_starttls(parts, options.get("starttls")),
        user=user,
        password=unquote(parts.password) if parts.password else None,
        sender=_sender(options.get("from", usual_sender)),
        ca_file=_ca_file(options.get("ca")),
    )


def _starttls(parts: SplitResult, chosen: str | None) -> bool | None:
    if chosen not in (None, "on", "off"):
        raise ValueError("its option starttls is on or off.")
    if parts.scheme == "smtps":
        return False
    if chosen:
        return chosen == "on"
    # Beyond this machine it is demanded: otherwise whoever hides the offer reads the password and the codes.
    return None if is_loopback(parts.hostname or "") else True


def _domain(public_url: str) -> str:
    host = urlsplit(public_url).hostname or ""
    try:
        return f"[IPv6:{host}]" if ip_address(host).version == 6 else f"[{host}]"
    except ValueError:
        return host.rstrip(".")


def _sender(address: str) -> Address:
    try:
        return Address("Dicehall", addr_spec=for_transport(address))
    except (ValueError, IndexError, HeaderParseError):
        raise ValueError("its option from must be an email address.") from None


def _ca_file(path: str | None) -> str | None:
    if path is not None:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
        except OSError:
            raise ValueError("its option ca must name a readable file of PEM certificates.") from None
    return path
