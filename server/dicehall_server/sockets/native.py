"""The socket path of `dicehall serve`: a protocol class that uvicorn hands each upgraded connection to.

It has no task for each socket. `websockets` does the handshake, and parses every frame but the usual
one, a whole text message, which needs only unmasking.
"""

import asyncio
import contextlib
import socket
from http import HTTPStatus
from typing import Any, cast

from uvicorn.config import Config
from uvicorn.server import ServerState
from websockets.frames import Close, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from dicehall_server.runtime import metrics
from dicehall_server.sockets.connection import Connection
from dicehall_server.sockets.framing import FINAL_TEXT, MASKED, PING, measure, text_frame, text_frames
from dicehall_server.sockets.gate import Gate
from dicehall_server.wire import replies

CLOSING_SECONDS = 10
"""How long a client has to read its close frame."""
KERNEL_OUTBOX = 65_536
"""Left alone, the kernel would hold megabytes for each client that has stopped reading."""
_EMPTY_PONG = b"\x8a\x80"


class NativeSocket(asyncio.Protocol):
    __slots__ = (
        "_buffer",
        "_connection",
        "_everyone",
        "_fragments",
        "_gate",
        "_open",
        "_parser",
        "_silences",
        "_timer",
        "_transport",
    )

    def __init__(self, config: Config, server_state: ServerState, app_state: dict[str, Any]) -> None:
        self._gate: Gate = app_state["gate"]
        self._everyone: set[Any] = server_state.connections
        self._connection: Connection | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._parser: ServerProtocol | None = None
        self._fragments: bytearray | None = None
        self._buffer = b""
        self._silences = 0
        self._open = False

    # What a room or a connection calls.

    def send(self, message: bytes) -> None:
        if self._open:
            self._transport.write(text_frame(message))

    def send_all(self, messages: tuple[bytes, ...]) -> None:
        if self._open:
            self._transport.write(text_frames(messages))

    def close(self, code: int, reason: str) -> None:
        if self._open:
            self._end(Frame(Opcode.CLOSE, Close(code, reason).serialize()).serialize(mask=False))

    # What makes a socket that is being closed one of its address's arrivals.

    dawdling = True

    def drop(self) -> None:
        self._transport.abort()

    # What uvicorn and the event loop call.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._everyone.add(self)

    def data_received(self, data: bytes) -> None:
        if self._open:
            self._silences = 0
            self._split(self._buffer + data if self._buffer else data)
        elif self._timer is None:
            self._shake_hands(data)

    def pause_writing(self) -> None:
        if self._open:
            metrics.limited.labels("outbox").inc()
            self.close(replies.TOO_FAR_BEHIND, "This connection fell too far behind.")

    def eof_received(self) -> None:
        self._open = False

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._everyone.discard(self)
        self._gate.arrivals.dismiss(self)
        if self._timer:
            self._timer.cancel()
        self._release()

    def shutdown(self) -> None:
        self.close(replies.RESTARTING, "The server is restarting.")
        self._set_timer(1, self._transport.abort)

    def retire(self, within: float) -> None:
        """Uvicorn's notice of a shutdown to come, which needs no answer here."""

    def _shake_hands(self, data: bytes) -> None:
        handshake = ServerProtocol()
        handshake.receive_data(data)
        request = next(iter(handshake.events_received()), None)
        if not isinstance(request, Request):
            self._end(b"".join(handshake.data_to_send()))
            return
        found = request.path.partition("?")[0] == "/ws"
        response = (
            handshake.accept(request) if found else handshake.reject(HTTPStatus.NOT_FOUND, "Use /ws.\n")
        )
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._end(response.serialize())
            return
        transport, settings = self._transport, self._gate.settings
        transport.set_write_buffer_limits(settings.max_outbox_bytes)
        with contextlib.suppress(OSError):
            size = min(KERNEL_OUTBOX, settings.max_outbox_bytes)
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, size)
        transport.write(response.serialize())
        self._open = True
        self._set_timer(settings.ping_seconds, self._check_life)
        peer = transport.get_extra_info("peername")
        self._connection = self._gate.admit(self, peer[0] if peer else "", request.headers.get_all)

    def _split(self, data: bytes) -> None:
        start, end, largest = 0, len(data), self._gate.settings.max_message_bytes
        while start < end and self._open and (found := measure(data, start)):
            begins, size = found
            if size > largest:
                self.close(replies.TOO_LARGE, f"A message takes at most {largest} bytes.")
            elif begins + size > end:
                break
            elif data[start] == FINAL_TEXT and data[start + 1] & MASKED and self._fragments is None:
                self._deliver(apply_mask(data[begins : begins + size], data[begins - 4 : begins]))
            else:
                self._parse(data[start : begins + size])
            start = begins + size
        self._buffer = data[start:] if self._open else b""

    def _deliver(self, message: bytes) -> None:
        try:
            if not message.isascii():
                message.decode()
        except UnicodeDecodeError:
            self.close(replies.NOT_UTF8, "A text frame must be UTF-8.")
        else:
            if self._connection:
                self._connection.received(message)

    def _parse(self, frame_bytes: bytes) -> None:
        if self._connection:
            self._connection.count()
        # Answers to our pings need no parser, which would double the memory of a quiet socket.
        if not self._open or frame_bytes.startswith(_EMPTY_PONG):
            return
        if self._parser is None:
            self._parser = ServerProtocol(state=State.OPEN, max_size=self._gate.settings.max_message_bytes)
        parser = self._parser
        parser.receive_data(frame_bytes)
        answer = b"".join(parser.data_to_send())
        if parser.close_sent:
            self._end(answer)
            return
        if answer:
            self._transport.write(answer)
        for frame in cast(list[Frame], parser.events_received()):
            if frame.opcode is Opcode.BINARY:
                self.close(replies.BINARY_FRAME, "Messages are JSON in text frames.")
            elif frame.opcode in (Opcode.TEXT, Opcode.CONT):
                self._fragments = whole = (self._fragments or bytearray()) + frame.data
                if frame.fin:
                    self._fragments = None
                    self._deliver(bytes(whole))

    def _check_life(self) -> None:
        self._silences += 1
        if self._silences > 2:
            self._transport.abort()
            return
        self._set_timer(self._gate.settings.ping_seconds, self._check_life)
        if self._silences == 2 and self._open:
            self._transport.write(PING)

    def _end(self, last_words: bytes) -> None:
        """Reading goes on until the client closes too: unread input would reset the link, and lose them."""
        self._open = False
        self._set_timer(CLOSING_SECONDS, self._transport.abort)
        if not self._transport.is_closing():
            self._transport.write(last_words)
            if self._transport.can_write_eof():
                with contextlib.suppress(OSError):
                    self._transport.write_eof()
            if not self._gate.arrivals.admit(self, self._transport):
                self.drop()
        asyncio.get_running_loop().call_soon(self._release)

    def _release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.lost()

    def _set_timer(self, seconds: float, then: Any) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, then)
