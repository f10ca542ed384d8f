"""The ASGI application: the page, the HTTP API and the WebSocket."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicehall_engine import Refusal
from dicehall_server.api.headers import PlainPaths, SecurityHeaders
from dicehall_server.api.http import error_response
from dicehall_server.api.page import Page
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.runtime.logs import ignore_clients_faults
from dicehall_server.settings import Settings
from dicehall_server.sockets.asgi import ask_for_upgrade, serve_socket
from dicehall_server.sockets.gate import Gate
from dicehall_server.wiring import running


class PlainStartFailures:
    """An operator's mistake is reported by its one line, where Starlette would give a traceback."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_plainly(message: Message) -> None:
            error = sys.exception()
            if message["type"] == "lifespan.startup.failed" and isinstance(error, CannotOpen):
                message = {**message, "message": str(error)}
            await send(message)

        await self._app(scope, receive, send_plainly if scope["type"] == "lifespan" else send)


def build_app(settings: Settings, clock: Clock) -> Starlette:
    ignore_clients_faults()
    page = Route("/{name:page_file}", Page(settings.page_folder, settings.public_url).serve)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Gate]]:
        # The API's routes are handed parts that exist only while the store is open.
        async with running(settings, clock) as (gate, routes):
            first = app.routes.index(page)
            app.routes[first:first] = routes
            try:
                yield {"gate": gate}
            finally:
                del app.routes[first : first + len(routes)]

    app = Starlette(
        routes=[WebSocketRoute("/ws", serve_socket), Route("/ws", ask_for_upgrade), page],
        middleware=[
            Middleware(PlainStartFailures),
            Middleware(SecurityHeaders, https=settings.public_url.startswith("https:")),
            Middleware(PlainPaths),
        ],
        exception_handlers={Refusal: error_response, HTTPException: error_response},
        lifespan=lifespan,
    )
    # A redirect would be built from the Host header, and without any path prefix.
    app.router.redirect_slashes = False
    app.state.public_url = settings.public_url
    return app
