"""The route that takes a problem report. It needs no token, since signing in may be the problem."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from dicehall_engine import Refusal
from dicehall_server.accounts.reports import Report
from dicehall_server.api.http import address_of, api_route, json_response, read_body
from dicehall_server.hall import Hall
from dicehall_server.runtime.clock import now_ms
from dicehall_server.version import VERSION

Label = Annotated[str, Meta(max_length=64)]


class Complaint(Struct):
    text: Annotated[str, Meta(max_length=2000)]
    match: Label | None = None
    version: Label | None = None
    id: Annotated[str, Meta(min_length=8, max_length=32)] | None = None
    """Chosen at random by the client, so that it can resend."""


async def file_report(request: Request, hall: Hall) -> Response:
    sent = await read_body(request, hall, Complaint)
    if not sent.text.strip():
        raise Refusal("bad_message", "The field `text` is empty. Say what went wrong.")
    await hall.report_quota.spend(address_of(request, hall))
    report = Report(
        at=now_ms(),
        text=sent.text.strip(),
        match=sent.match,
        version=sent.version,
        server_version=VERSION,
        browser=request.headers.get("user-agent", "")[:200] or None,
    )
    return json_response({"number": await hall.reports.file(sent.id or secrets.token_hex(8), report)}, 201)


ROUTES = [api_route("POST", "/api/reports", file_report)]
