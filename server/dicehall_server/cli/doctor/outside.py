"""The site as a player meets it. It follows no redirect, reads no proxy variable and makes no account."""

import http.client
import json
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing
from urllib.parse import urlsplit

import msgspec
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from dicehall_server.api.site import ServerInfo
from dicehall_server.api.site_modes import SeenConnection
from dicehall_server.cli.doctor.findings import Finding, clock_of, failed, ok, skipped, warning
from dicehall_server.runtime.network import is_loopback
from dicehall_server.wire.replies import NOT_ALLOWED

MOST_BYTES = 1 << 20
# Both are reserved for examples, and are only ever sent as a header's text.
FORGED_ADDRESS, FOREIGN_ORIGIN = "203.0.113.7", "https://elsewhere.invalid"
_FORWARD = "In nginx: `proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;`."


class Answer(msgspec.Struct):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Outside:
    def __init__(self, url: str, seconds: float) -> None:
        self._url, self._parts, self._seconds = url, urlsplit(url), seconds
        self._host, self._tls = self._parts.hostname or "", self._parts.scheme == "https"
        self._port = self._parts.port or (443 if self._tls else 80)

    def check(self) -> Iterator[Finding]:
        try:
            answer = self._get("/api/server")
        except ssl.SSLError as error:
            mend = "Install a current certificate with its chain, or name your authority in SSL_CERT_FILE."
            yield failed("site", f"TLS failed: {getattr(error, 'verify_message', error.reason)}.", mend)
            return
        except (OSError, http.client.HTTPException) as error:
            mend = "Start the server and its proxy, and check the name, the port and the firewall."
            yield failed("site", f"{self._url} cannot be reached: {error}.", mend)
            return
        try:
            server = msgspec.json.decode(answer.body, type=ServerInfo)
        except msgspec.DecodeError:
            yield self._not_ours(answer)
            return
        yield ok("site", f"Dicehall {server.version} answers at {self._url}.")
        # Dicehall does no TLS and sends no Server header, so either is a proxy's.
        proxied = self._tls or "server" in answer.headers or "via" in answer.headers
        local = is_loopback(self._host) and not proxied
        if not self._tls and not is_loopback(self._host):
            yield warning(
                "tls", "Tokens travel unencrypted, and offline play is off.", "Put a TLS proxy in front."
            )
        if server.public_url not in (None, self._url) and not local:
            mend = f"If players use this address, set --public-url {self._url}."
            yield warning("links", f"Invite and mail links lead to {server.public_url}.", mend)
        yield self._ready()
        yield from self._sockets()
        yield self._metrics(local)
        if self._get("/api/connection").status == 200:
            yield self._forwarding(proxied)
            yield clock_of("server clock", "The server's", lambda: self._seen().now)
        else:
            yield skipped("forwarding", "This server is too old to say how requests reach it, or its time.")

    def _not_ours(self, answer: Answer) -> Finding:
        if target := answer.headers.get("location"):
            return failed(
                "site", f"It redirects to {target[:200]}.", "Give the address that players end up at."
            )
        mend = "Point the proxy at a running server. A path prefix must be in the URL, and be stripped."
        return failed("site", f"/api/server answers {answer.status}, and not as Dicehall does.", mend)

    def _ready(self) -> Finding:
        answer, mend = self._get("/readyz"), "Run `dicehall doctor` beside the server, with its settings."
        if answer.status == 503:
            return failed("ready", "The server cannot use its store.", mend)
        if b"no_database" in answer.body:
            return failed("ready", "The server cannot use its database.", mend)
        if answer.status != 200:
            return skipped("ready", f"/readyz answers {answer.status}, so the proxy keeps it private.")
        return ok("ready", "The server can use its storage.")

    def _sockets(self) -> Iterator[Finding]:
        try:
            own = self._admits(f"{self._parts.scheme}://{self._parts.netloc}")
        except (WebSocketException, OSError) as error:
            mend = (
                "Pass upgrades. In nginx: `proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; "
                "proxy_set_header Connection upgrade;`."
            )
            yield failed("upgrade", f"No WebSocket carries a message: {error}.", mend)
            return
        yield ok("upgrade", "A WebSocket opens.")
        if not own:
            mend = f"Set --public-url {self._url}, or in nginx `proxy_set_header Host $http_host;`."
            yield failed("origin", "The site's own page is refused a socket.", mend)
        elif self._admits(FOREIGN_ORIGIN):
            yield failed(
                "origin", "Any site's page can open a socket.", "Have the proxy pass Origin on unchanged."
            )
        else:
            yield ok("origin", "The site's own page gets a socket, and another site's does not.")

    def _admits(self, origin: str) -> bool:
        address = f"ws{self._url.removeprefix('http')}/ws"
        # With a socket of our own, a redirect cannot lead elsewhere.
        link = socket.create_connection((self._host, self._port), self._seconds)
        with (
            link,
            connect(
                address, sock=link, origin=Origin(origin), open_timeout=self._seconds, close_timeout=1
            ) as ws,
        ):
            try:
                ws.send(json.dumps({"type": "ping"}))
                ws.recv(self._seconds)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == NOT_ALLOWED:
                    return False
                raise
        return True

    def _metrics(self, local: bool) -> Finding:
        if b"dicehall_" not in self._get("/metrics").body:
            return ok("metrics", "/metrics is private.")
        if local:
            return skipped("metrics", "/metrics is open here. Check the address that players use too.")
        mend = f"Hide it at a proxy. In nginx: `location = {self._parts.path}/metrics {{ return 404; }}`."
        return failed("metrics", "Anyone can read /metrics.", mend)

    def _forwarding(self, proxied: bool) -> Finding:
        seen, shared = self._seen(), "so all players share one address's limits."
        if not seen.forwarded and not proxied:
            return ok("forwarding", "No sign of a proxy, so each player has their own address.")
        if not seen.forwarded:
            return failed("forwarding", f"The proxy sends no X-Forwarded-For, {shared}", _FORWARD)
        if not seen.trusted:
            mend = "Name the proxy's address in --trusted-proxy. The server's log gives it."
            return failed("forwarding", f"The server does not believe the proxy, {shared}", mend)
        if seen.address is None:
            return failed("forwarding", f"The proxy forwards no address but its own, {shared}", _FORWARD)
        if seen.inside:
            mend = "Run this from another machine. If it says the same, narrow --trusted-proxy."
            return warning(
                "forwarding", f"This machine ({seen.address}) is trusted to give any address.", mend
            )
        if self._seen({"X-Forwarded-For": FORGED_ADDRESS}).address == FORGED_ADDRESS:
            return failed(
                "forwarding", "A player can choose their own address, and so escape limits.", _FORWARD
            )
        return ok(
            "forwarding", f"The server sees this machine as {seen.address}, and ignores a forged address."
        )

    def _seen(self, headers: dict[str, str] | None = None) -> SeenConnection:
        return msgspec.json.decode(self._get("/api/connection", headers).body, type=SeenConnection)

    def _get(self, path: str, headers: dict[str, str] | None = None) -> Answer:
        kind = http.client.HTTPSConnection if self._tls else http.client.HTTPConnection
        with closing(kind(self._host, self._port, timeout=self._seconds)) as connection:
            connection.request("GET", self._parts.path + path, headers=headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read(MOST_BYTES))
