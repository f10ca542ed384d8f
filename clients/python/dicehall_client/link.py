"""The WebSocket under a client. It says hello, and reconnects where the protocol allows."""

import asyncio
import contextlib
import random
from http.client import HTTPException
from time import monotonic
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from dicehall_client.state import Json

PROTOCOL = 1
HELLO_SECONDS = 10
FINAL_CODES = (1003, 1008, 1009, 4000, 4002)
"""Close codes after which another try would end the same way."""

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


class Disconnected(ConnectionError):
    """The server cannot be reached, or will not have this client."""


class _Unwelcome(Disconnected):
    pass


def socket_url(url: str) -> str:
    """From the address of the page, or of the WebSocket itself."""
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES or not parts.hostname or parts.port == 0:
        raise ValueError(f"{url!r} is not a server's address, such as http://127.0.0.1:8000")
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/ws')}/ws"


class Link:
    _socket: ClientConnection

    def __init__(
        self, url: str, name: str | None, token: str | None, patience: float, program: bool = False
    ) -> None:
        self._url, self._patience = socket_url(url), patience
        self._hello = {
            "type": "hello",
            "protocol": PROTOCOL,
            "name": name,
            "token": token,
            "program": program,
        }
        self.reconnections = 0

    async def open(self) -> Json:
        """Gives the welcome."""
        try:
            async with asyncio.timeout(HELLO_SECONDS), contextlib.AsyncExitStack() as unless_welcome:
                socket = await connect(self._url, compression=None, close_timeout=1)
                unless_welcome.callback(socket.transport.abort)
                await socket.send(msgspec.json.encode(self._hello), text=True)
                answer: Json = msgspec.json.decode(await socket.recv(decode=False))
                if answer["type"] == "error":
                    kind = Disconnected if answer["code"] == "unavailable" else _Unwelcome
                    raise kind(answer["message"])
                unless_welcome.pop_all()
        except (OSError, WebSocketException, msgspec.DecodeError) as error:
            raise self._failure(error) from None
        self._socket, self._hello["token"] = socket, answer["token"]
        return answer

    async def close(self) -> None:
        await self._socket.close()

    async def send(self, message: Json) -> None:
        """A message may be lost with the connection; `receive` then gives a new welcome."""
        with contextlib.suppress(ConnectionClosed):
            await self._socket.send(msgspec.json.encode(message), text=True)

    async def post(self, route: str, token: str) -> Json:
        """The answer of a route under `/api` that takes no body, or its refusal."""
        url = f"http{self._url.removeprefix('ws').removesuffix('ws')}api/{route}"
        request = Request(url, b"", {"Authorization": f"Bearer {token}"})

        def ask() -> bytes:
            try:
                answer = urlopen(request, timeout=self._patience)
            except HTTPError as refusal:
                answer = refusal
            with answer:
                return bytes(answer.read())

        try:
            found: Json = msgspec.json.decode(await asyncio.to_thread(ask))
        except (OSError, HTTPException, msgspec.DecodeError) as error:
            raise self._failure(error) from None
        return found

    async def receive(self) -> Json:
        try:
            message: Json = msgspec.json.decode(await self._socket.recv(decode=False))
        except ConnectionClosed as closed:
            return await self._reopen(self._failure(closed))
        return message

    async def _reopen(self, failure: Disconnected) -> Json:
        give_up_at, wait = monotonic() + self._patience, 0.25
        while not isinstance(failure, _Unwelcome) and monotonic() < give_up_at:
            await asyncio.sleep(random.uniform(0, wait))
            wait = min(wait * 2, 4)
            try:
                welcome = await self.open()
            except Disconnected as again:
                failure = again
            else:
                self.reconnections += 1
                return welcome
        raise failure

    def _failure(self, error: Exception) -> Disconnected:
        frame = error.rcvd if isinstance(error, ConnectionClosed) else None
        final = isinstance(error, _Unwelcome) or (frame is not None and frame.code in FINAL_CODES)
        reason = (frame and frame.reason) or str(error) or "no answer in time"
        return (_Unwelcome if final else Disconnected)(f"No connection to {self._url}: {reason}")
