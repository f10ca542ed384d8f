"""Routes for whoever runs the server. No limit applies to them."""

import asyncio
import contextlib

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicehall_server.api.http import json_response
from dicehall_server.hall import Hall
from dicehall_server.runtime import metrics
from dicehall_server.runtime.failures import Unavailable


async def alive(request: Request) -> Response:
    return json_response({"status": "ok"})


async def ready(request: Request) -> Response:
    hall: Hall = request.state.hall
    if hall.health.outage:
        raise Unavailable
    await hall.store.ping()
    return json_response({"status": "ok"})


async def exposition(request: Request) -> Response:
    hall: Hall = request.state.hall

    async def work() -> bytes:
        with contextlib.suppress(Unavailable):
            if not hall.health.outage:
                metrics.matches.set(await hall.store.count_open())
        return await asyncio.to_thread(metrics.exposition)

    return Response(await hall.recent.answer("metrics", 0, work), media_type=CONTENT_TYPE_LATEST)


ROUTES = [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", exposition)]
