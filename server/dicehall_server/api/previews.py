"""What a chat app shows for an invite link. A browser goes straight on to the page."""

from html import escape
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from dicehall_server.api.stray import way_home

PICTURE = "preview.png"

_TITLES = {"snakes": "Snakes and Ladders", "ludo": "Ludo"}
_DOCUMENT = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<meta property="og:type" content="website"><meta property="og:site_name" content="Dicehall">
<meta property="og:title" content="{title}"><meta property="og:description" content="{text}">
<meta property="og:url" content="{site}join/{code}"><meta property="og:image" content="{site}{picture}">
<meta property="og:image:width" content="1200"><meta property="og:image:height" content="630">
<meta name="twitter:card" content="summary_large_image">
<meta http-equiv="refresh" content="0; url={home}#/join/{code}"></head>
<body><main><h1><a href="{home}#/join/{code}">{title}</a></h1></main></body></html>
"""


def invite_preview(request: Request, code: str, invite: dict[str, Any]) -> Response:
    """Chat apps keep a preview for good, so it names nobody and tells nothing that soon changes."""
    game, name = _TITLES.get(invite["game"], invite["game"]), invite.get("room", {}).get("name")
    public_url: str = request.app.state.public_url
    fields = {
        "title": f"{name}: come and play {game}" if name else f"Come and play {game}",
        "text": f"You are invited to a table for {invite['players']}. Open the link and take a seat.",
        "site": f"{public_url}/" if public_url else str(request.url).rpartition("/join/")[0] + "/",
        "home": way_home(request),
        "code": code,
        "picture": PICTURE,
    }
    document = _DOCUMENT.format_map({name: escape(value) for name, value in fields.items()})
    return HTMLResponse(document, headers={"Cache-Control": "no-store"})


def with_full_picture_address(page: bytes, public_url: str) -> bytes:
    """Some chat apps do not resolve the relative one that the page is built with."""
    return page.replace(f'"./{PICTURE}"'.encode(), f'"{escape(public_url)}/{PICTURE}"'.encode())
