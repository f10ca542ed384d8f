"""Routes for whoever runs the server. No limit applies to them."""

import asyncio
import contextlib

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicehall_server.api.http import json_response
from dicehall_server.runtime import metrics
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.recent import Recent
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.health import Health
from dicehall_server.storage.live.store import Store


class Operations:
    def __init__(self, store: Store, database: Database | None, health: Health, recent: Recent) -> None:
        self._store, self._database, self._health, self._recent = store, database, health, recent
        self.routes = [
            Route("/healthz", self.alive),
            Route("/readyz", self.ready),
            Route("/metrics", self.figures),
        ]

    async def alive(self, request: Request) -> Response:
        return json_response({"status": "ok"})

    async def ready(self, request: Request) -> Response:
        if self._health.outage:
            raise Unavailable
        await self._store.ping()
        # Matches in play go on without the database, so its outage must not take this server out of a proxy.
        return json_response({"status": "no_database" if self._database and self._database.down else "ok"})

    async def figures(self, request: Request) -> Response:
        async def work() -> bytes:
            with contextlib.suppress(Unavailable):
                if not self._health.outage:
                    metrics.matches.set(await self._store.count_open())
            return await asyncio.to_thread(metrics.exposition)

        return Response(await self._recent.answer("metrics", 0, work), media_type=CONTENT_TYPE_LATEST)
