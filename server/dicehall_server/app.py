"""The ASGI application: the page, the HTTP API and the WebSocket."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from dicehall_engine import Refusal
from dicehall_server.api import account, matches, operations, recovery, reports, site
from dicehall_server.api.headers import SecurityHeaders
from dicehall_server.api.http import error_response
from dicehall_server.api.page import Page
from dicehall_server.hall import Hall
from dicehall_server.settings import Settings
from dicehall_server.sockets.asgi import serve_socket
from dicehall_server.storage.live.address import open_store


def build_app(settings: Settings) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Hall]]:
        hall = Hall(settings, await open_store(settings.store_address))
        hall.start()
        try:
            yield {"hall": hall}
        finally:
            await hall.stop()

    app = Starlette(
        routes=[
            WebSocketRoute("/ws", serve_socket),
            *operations.ROUTES,
            *site.ROUTES,
            *matches.ROUTES,
            *account.ROUTES,
            *recovery.ROUTES,
            *reports.ROUTES,
            Route("/{name:page_file}", Page(settings.page_folder).serve),
        ],
        middleware=[Middleware(SecurityHeaders, https=settings.public_url.startswith("https:"))],
        exception_handlers={Refusal: error_response, HTTPException: error_response},
        lifespan=lifespan,
    )
    # A redirect would be built from the Host header, and without any path prefix.
    app.router.redirect_slashes = False
    return app
