"""The route that takes a problem report. It needs no token, since signing in may be the problem."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from dicehall_engine import Refusal
from dicehall_server.accounts.quotas import Quota
from dicehall_server.accounts.reports import Report, Reports
from dicehall_server.api.routing import route
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.version import VERSION

Label = Annotated[str, Meta(max_length=64)]


class Complaint(Struct):
    text: Annotated[str, Meta(max_length=2000)]
    match: Label | None = None
    version: Label | None = None
    id: Annotated[str, Meta(min_length=8, max_length=32)] | None = None
    """Chosen at random by the client, so that it can resend."""


class Receipt(Struct):
    number: int


class ReportRoutes:
    def __init__(self, reports: Reports, quota: Quota, clock: Clock) -> None:
        self._reports, self._quota, self._clock = reports, quota, clock

    @route("POST", "/api/reports", 201)
    async def file(self, body: Complaint, address: Address, request: Request) -> Receipt:
        if not body.text.strip():
            raise Refusal("bad_message", "The field `text` is empty. Say what went wrong.")
        await self._quota.spend(address)
        report = Report(
            at=self._clock.now(),
            text=body.text.strip(),
            match=body.match,
            version=body.version,
            server_version=VERSION,
            browser=request.headers.get("user-agent", "")[:200] or None,
        )
        return Receipt(await self._reports.file(body.id or secrets.token_hex(8), report))
