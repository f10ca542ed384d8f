"""The routes that give the two documents."""

import asyncio
from collections.abc import Callable

import msgspec

from dicehall_server.api.description.messages import asyncapi
from dicehall_server.api.description.routes import openapi
from dicehall_server.api.routing import route
from dicehall_server.runtime.recent import Recent

KEEP_SECONDS = 3600


class DescriptionRoutes:
    def __init__(self, public_url: str, recent: Recent) -> None:
        self._public_url, self._recent = public_url, recent

    @route("GET", "/api/openapi.json")
    async def routes(self) -> bytes:
        """This document."""
        return await self._document("openapi", openapi)

    @route("GET", "/api/asyncapi.json")
    async def messages(self) -> bytes:
        """The WebSocket's messages, as AsyncAPI 3.0."""
        return await self._document("asyncapi", lambda: asyncapi(self._public_url))

    async def _document(self, name: str, describe: Callable[[], object]) -> bytes:
        return await self._recent.answer(
            name, KEEP_SECONDS, lambda: asyncio.to_thread(lambda: msgspec.json.encode(describe()))
        )
