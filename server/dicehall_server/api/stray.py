"""A browser at a path where nothing is served. The page keeps its screens after the #, so it is sent there.

The page then shows the screen that was meant, or its own "not found" in the player's language and theme.
"""

import re
from html import escape
from urllib.parse import quote, unquote, urlsplit

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from dicehall_server import cleaning

_INVITE = re.compile(r"/join/([^/?]+)", re.IGNORECASE)
_ONWARD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Dicehall</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="0; url={screen}">
<main><h1><a href="{home}">Dicehall</a></h1></main></html>
"""


def wants_page(request: Request) -> bool:
    """Java's client asks for HTML by default, so under /api/ only a browser by name gets any."""
    headers = request.headers
    return (
        request.method in ("GET", "HEAD")
        and "text/html" in headers.get("accept", "")
        and (not _own_path(request).startswith("/api/") or "Mozilla/" in headers.get("user-agent", ""))
    )


def lead_to_page(request: Request) -> Response:
    # Mail scanners and chat apps encode a link's # once, or twice.
    path = unquote(unquote(_own_path(request)))
    _, marked, screen = path.rpartition("#")
    if invite := _INVITE.search(screen):
        screen = f"/join/{cleaning.code(invite[1])}"
    elif query := request.scope["query_string"].decode("latin-1"):
        screen += ("&" if "?" in screen else "?") + unquote(query)
    home = way_home(request)
    target = f"{home}#/{quote(screen.lstrip('/'), safe='/?=&,:+')}"
    document = _ONWARD.format(screen=escape(target), home=escape(home))
    headers = {"Cache-Control": "no-store"}
    if invite or marked:
        return HTMLResponse(document, 302, headers | {"Location": target})
    # Only the page knows its screens, so a crawler is told that there is nothing here.
    return HTMLResponse(document, 404, headers)


def _own_path(request: Request) -> str:
    """Still encoded, and without the prefix that another application has mounted this one under."""
    raw = request.scope.get("raw_path")
    path: str = raw.decode("latin-1") if raw else quote(request.scope["path"])
    return path.removeprefix(request.scope.get("root_path", ""))


def way_home(request: Request) -> str:
    """A proxy strips its prefix unseen, so without --public-url the way home is a relative one."""
    public = urlsplit(request.app.state.public_url)
    host = request.headers.get("host", "").partition(":")[0]
    if public.hostname and cleaning.ascii_host(public.hostname) == host and public.path:
        return quote(f"{public.path}/", safe="/%")
    return "../" * (_own_path(request).count("/") - 1) or "./"
