"""What all routes share: JSON in and out, and errors."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dicehall_engine import Refusal
from dicehall_server.api.stray import lead_to_page, wants_page
from dicehall_server.settings import Settings
from dicehall_server.wire.requests import check_depth

T = TypeVar("T")

STATUSES = {
    "bad_message": 400,
    "bad_options": 400,
    "bad_token": 401,
    "not_invited": 403,
    "not_organiser": 403,
    "not_staff": 403,
    "suspended": 403,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
"""Any other refusal is a conflict with how things stand: 409."""
SLICE_BYTES = 16_384


class SlicedResponse(Response):
    """Sent as fast as it is read, so that slow readers share one body and do not each buffer a copy."""

    def __init__(self, pieces: list[bytes], status: int, headers: Mapping[str, str], kind: str) -> None:
        super().__init__(None, status, {**headers, "Content-Length": str(sum(map(len, pieces)))}, kind)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        for piece in self._pieces:
            for start in range(0, len(piece), SLICE_BYTES):
                body = piece[start : start + SLICE_BYTES]
                await send({"type": "http.response.body", "body": body, "more_body": True})
        await send({"type": "http.response.body"})


def json_response(value: object, status: int = 200) -> Response:
    return json_in_pieces([value if isinstance(value, bytes) else msgspec.json.encode(value)], status)


def json_in_pieces(pieces: list[bytes], status: int = 200) -> Response:
    return SlicedResponse(pieces, status, {"Cache-Control": "no-store"}, "application/json")


def read_query(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"The query is wrong: {str(error)[:200]}.") from None


async def read_body(request: Request, settings: Settings, shape: type[T]) -> T:
    body, most = b"", settings.max_body_bytes
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise Refusal("too_large", f"A request body takes at most {most} bytes.")
        check_depth(body, settings.max_message_depth)
        return msgspec.json.decode(body, type=shape)
    except ClientDisconnect:
        raise Refusal("bad_message", "The request body was cut off.") from None
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"{str(error)[:200]}.") from None
    except ValueError as error:
        raise Refusal("bad_message", f"The request body must be one JSON object: {error}.") from None


async def error_response(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        missing = error.status_code == 404
        if missing and wants_page(request):
            return lead_to_page(request)
        body = {"code": "not_found" if missing else "bad_message", "message": f"{error.detail}."}
        response = json_response(body, error.status_code)
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, Refusal)
    reason = {"reason": error.reason} if error.reason else {}
    response = json_response(
        {"code": error.code, "message": error.message} | reason, STATUSES.get(error.code, 409)
    )
    if error.code == "bad_token":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
