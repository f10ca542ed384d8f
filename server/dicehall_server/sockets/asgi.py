"""The portable socket path: a Starlette route, for any ASGI server."""

import asyncio
import contextlib
import logging

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from dicehall_server.runtime import metrics
from dicehall_server.runtime.logs import Occasional
from dicehall_server.sockets.connection import Connection
from dicehall_server.sockets.gate import Gate
from dicehall_server.wire import replies

CLOSING_SECONDS = 10

# What Starlette and the ASGI servers raise for a socket that has gone.
_GONE = (WebSocketDisconnect, RuntimeError, OSError)

_log = Occasional(logging.getLogger(__name__))


class AsgiSocket:
    """A bounded outbox, since `send` blocks for ever on a client that has stopped reading."""

    def __init__(self, websocket: WebSocket, most_bytes: int) -> None:
        self._websocket = websocket
        self._room_left = most_bytes
        self._outbox: asyncio.Queue[bytes | tuple[int, str]] = asyncio.Queue()
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def send(self, message: bytes) -> None:
        if self.ended.done():
            return
        self._room_left -= len(message)
        if self._room_left < 0:
            metrics.limited.labels("outbox").inc()
            self.close(replies.TOO_FAR_BEHIND, "This connection fell too far behind.")
        else:
            self._outbox.put_nowait(message)

    def send_all(self, messages: tuple[bytes, ...]) -> None:
        for message in messages:
            self.send(message)

    def close(self, code: int, reason: str) -> None:
        if not self.ended.done():
            self.ended.set_result(None)
            self._outbox.put_nowait((code, reason))

    async def write(self) -> None:
        with contextlib.suppress(*_GONE):
            while isinstance(item := await self._outbox.get(), bytes):
                await self._websocket.send_text(item.decode())
                self._room_left += len(item)
            await self._websocket.close(*item)

    async def read(self, connection: Connection, largest: int) -> None:
        with contextlib.suppress(*_GONE):
            while (event := await self._websocket.receive())["type"] == "websocket.receive":
                if event.get("text") is None:
                    self.close(replies.BINARY_FRAME, "Messages are JSON in text frames.")
                elif len(message := event["text"].encode()) > largest:
                    self.close(replies.TOO_LARGE, f"A message takes at most {largest} bytes.")
                elif not self.ended.done():
                    connection.received(message)
        self.close(1000, "")


async def ask_for_upgrade(request: Request) -> Response:
    """A socket's handshake that arrives as a plain request has lost its upgrade on the way."""
    if "sec-websocket-key" in request.headers:
        _log.warning(
            "A WebSocket arrived without its upgrade, so that player cannot play online. "
            "Have the proxy use HTTP/1.1, and pass the Upgrade and Connection headers for /ws"
        )
    detail = "This is a WebSocket. A proxy must pass the Upgrade and Connection headers for it"
    raise HTTPException(426, detail, {"Upgrade": "websocket"})


async def serve_socket(websocket: WebSocket) -> None:
    gate: Gate = websocket.state.gate
    await websocket.accept()
    link = AsgiSocket(websocket, gate.settings.max_outbox_bytes)
    peer = websocket.client.host if websocket.client else ""
    connection = gate.admit(link, peer, websocket.headers.getlist)
    tasks = [asyncio.create_task(link.write())]
    try:
        if connection:
            tasks.append(asyncio.create_task(link.read(connection, gate.settings.max_message_bytes)))
            try:
                await link.ended
            finally:
                connection.lost()
        await asyncio.wait(tasks[:1], timeout=CLOSING_SECONDS)
    finally:
        for task in tasks:
            task.cancel()
