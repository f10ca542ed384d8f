"""Hands one encrypted message to a browser's push service (RFC 8030, 8291 and 8292)."""

import asyncio
import logging
from base64 import urlsafe_b64encode
from enum import Enum
from importlib import import_module
from typing import TYPE_CHECKING

import msgspec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from sqlalchemy import Connection, select

from dicehall_server.notifications.subscriptions import Subscription, known_service
from dicehall_server.notifications.tables import push_keys
from dicehall_server.settings import Settings
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

if TYPE_CHECKING:
    from aiohttp import ClientSession

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
CONNECTIONS_A_SERVICE = 16
NO_CONTACT = "mailto:dicehall@example.org"

Outcome = Enum("Outcome", "DONE LATER GONE")


class WebPush:
    def __init__(self, database: Database, services: tuple[str, ...], settings: Settings) -> None:
        self._database, self._services = database, services
        site = known_service(f"{settings.public_url}/", ["https://*"])
        self._contact = f"mailto:{settings.push_contact}" if settings.push_contact else site or NO_CONTACT
        self._vapid: Vapid | None = None
        self._session: ClientSession | None = None

    async def public_key(self) -> str:
        point = (await self._key()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    async def send(self, to: Subscription, message: bytes, topic: str, seconds: int) -> Outcome:
        """The service keeps it for `seconds`, or until another with the same `topic` comes."""
        service = known_service(to.endpoint, self._services)
        if service is None:
            return Outcome.GONE
        body, headers = await asyncio.to_thread(self._seal, await self._key(), service, to, message)
        headers |= {"TTL": str(seconds), "Topic": topic, "Urgency": "high", "Content-Encoding": "aes128gcm"}
        status = await self._post(to.endpoint, body, headers)
        if status in (404, 410):
            return Outcome.GONE
        if status is None or status >= 300:
            log.warning("The push service %s gave %s", service, status or "no answer")
        return Outcome.LATER if status is None or status == 429 or status >= 500 else Outcome.DONE

    async def close_at_exit(self) -> None:
        """Runs until it is cancelled."""
        try:
            await asyncio.Future()
        finally:
            if self._session:
                await self._session.close()

    async def _key(self) -> Vapid:
        self._vapid = self._vapid or await self._database.write(_kept_key, durable=True)
        return self._vapid

    def _seal(
        self, key: Vapid, service: str, to: Subscription, message: bytes
    ) -> tuple[bytes, dict[str, str]]:
        # It and aiohttp are slow to import, and large: that is left to this thread, and to the first push.
        pusher = import_module("pywebpush").WebPusher(
            {"endpoint": to.endpoint, "keys": msgspec.to_builtins(to.keys)}
        )
        return pusher.encode(message)["body"], key.sign({"aud": service, "sub": self._contact})

    async def _post(self, endpoint: str, body: bytes, headers: dict[str, str]) -> int | None:
        import aiohttp

        # Each service has connections of its own, so a slow one delays only its own messages.
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, limit_per_host=CONNECTIONS_A_SERVICE),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS),
        )
        try:
            async with self._session.post(
                endpoint, data=body, headers=headers, allow_redirects=False
            ) as answer:
                return answer.status
        except (aiohttp.ClientError, TimeoutError):
            return None


def _kept_key(connection: Connection) -> Vapid:
    """Every subscription is bound to this key, so the first that any process makes stays for good."""
    key: Vapid = Vapid()
    key.generate_keys()
    insert = insert_into(connection, push_keys).on_conflict_do_nothing()
    connection.execute(insert, {"id": 1, "private_key": key.private_pem().decode()})
    key = Vapid.from_pem(connection.execute(select(push_keys.c.private_key)).scalar_one().encode())
    # Its strict check refuses a contact with a port, which the standard allows.
    key.conf["no-strict"] = True
    return key
