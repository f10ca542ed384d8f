"""Dicehall's server: the `dicehall` command, and an application for any ASGI server."""

from typing import TYPE_CHECKING

from dicehall_server.settings import Settings
from dicehall_server.version import VERSION as __version__

if TYPE_CHECKING:
    from starlette.applications import Starlette

__all__ = ["Settings", "__version__", "create_app"]


def create_app(settings: Settings) -> "Starlette":
    """The ASGI application. Its server must run lifespan events, which open and close the store."""
    # Imported late, so that the commands that need no server start quickly.
    from dicehall_server.app import build_app
    from dicehall_server.runtime.clock import Clock

    return build_app(settings, Clock())
