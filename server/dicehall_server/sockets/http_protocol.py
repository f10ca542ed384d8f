"""Uvicorn's HTTP protocol, with what it lacks: bounds on a request's head, its time and its connections."""

import asyncio
import contextlib
import socket
from http import HTTPStatus
from typing import Any

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from dicehall_server.runtime import metrics
from dicehall_server.sockets.gate import Gate

MOST_PIPELINED = 16
UNSENT_BYTES = 16_384
"""Left alone, the kernel would hold megabytes for each slow reader."""
LINGER_SECONDS = 1
"""For a refusal to be read: closing with input unread resets the link, which can lose it."""


class BoundedHttp(HttpToolsProtocol):
    """One timer runs whenever it is the client's turn: to send a whole request, or to read on."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._gate: Gate = self.app_state["gate"]
        self._timer: asyncio.TimerHandle | None = None
        self._head_bytes = 0
        """Read since the last head or piece of body ended, so trailers count too."""
        self._receiving = self._ended = False
        self._serving: RequestResponseCycle | None = None

    @property
    def dawdling(self) -> bool:
        return self._timer is not None

    def drop(self) -> None:
        self.transport.abort()

    # What the event loop calls.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self._gate.arrivals.admit(self, transport):
            self._pace()
        else:
            self._refuse(503, "unavailable", "Too many connections are open. Try again in a moment.")
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        # Uvicorn tells only the newest of several pipelined requests, and the oldest would write on.
        if self._serving:
            self._serving.disconnected = True
            self._serving.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        most, rest = self._gate.settings.max_header_bytes, memoryview(data)
        while rest and not self._ended:
            piece = rest[: most - self._head_bytes]
            self._head_bytes += len(piece)
            try:
                self.parser.feed_data(piece)
            except httptools.HttpParserError:
                self._refuse(400, "bad_message", "This is not an HTTP request that can be served.")
            except httptools.HttpParserUpgrade as upgrade:
                if self._should_upgrade():
                    self._leave()
                    self.handle_websocket_upgrade()
                    return
                rest = memoryview(self._without_upgrade() + rest[upgrade.args[0] :])
            else:
                rest = rest[len(piece) :]
                if self._head_bytes >= most:
                    metrics.limited.labels("header_bytes").inc()
                    self._refuse(431, "too_large", f"A request's headers take at most {most} bytes.")

    def pause_writing(self) -> None:
        super().pause_writing()
        self._pace()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._pace()

    # What the parser calls. An exception here comes out of it as HttpParserError.

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._receiving = True

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if len(self.pipeline) >= MOST_PIPELINED or self.parser.get_method() == b"CONNECT":
            raise ValueError
        if self._should_upgrade() or not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()
            self._head_bytes, self._receiving = 0, False
            self._pace()

    # What uvicorn calls.

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        if self._serving is None:
            self._hold_little()
        self._serving = cycle
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._pace()

    def _without_upgrade(self) -> bytes:
        """The parser skips the body of a request that offers HTTP/2, so a new one reads it without that."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        headers = b"".join(b"%b:%b\r\n" % each for each in self.headers if each[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, headers)

    def _hold_little(self) -> None:
        self.transport.set_write_buffer_limits(UNSENT_BYTES)
        with contextlib.suppress(OSError, AttributeError):  # Windows has no such option.
            link = self.transport.get_extra_info("socket")
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)

    def _pace(self) -> None:
        """Nothing but its end gives a request more time."""
        if self._ended or (self._receiving and self._timer):
            return
        self._stop_timer()
        if self._receiving or self.flow.write_paused or self.cycle is None or self.cycle.response_complete:
            self._timer = self.loop.call_later(self._gate.settings.request_seconds, self._time_out)

    def _time_out(self) -> None:
        metrics.limited.labels("request_seconds").inc()
        if self._receiving:
            seconds = self._gate.settings.request_seconds
            self._refuse(408, "bad_message", f"A whole request must arrive within {seconds:g} s.")
        else:
            self.drop()

    def _refuse(self, status: int, code: str, message: str) -> None:
        self._ended = True
        self._stop_timer()
        self._timer = self.loop.call_later(LINGER_SECONDS, self.drop)
        if self.transport.is_closing():
            return
        self.flow.pause_reading()
        cycle = self.cycle
        own = cycle is not None and cycle.scope is self.scope and self._receiving
        # The refusal must not be taken for a second answer, or for the answer to an earlier request.
        if self.pipeline or (cycle and (cycle.response_started if own else not cycle.response_complete)):
            self.drop()
            return
        if own:
            cycle.disconnected = True
        body = msgspec.json.encode({"code": code, "message": message})
        self.transport.write(
            b"HTTP/1.1 %d %b\r\ncontent-type: application/json\r\ncontent-length: %d\r\n"
            b"connection: close\r\n\r\n%b" % (status, HTTPStatus(status).phrase.encode(), len(body), body)
        )

    def _leave(self) -> None:
        self._ended = True
        self._stop_timer()
        self._gate.arrivals.dismiss(self)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
