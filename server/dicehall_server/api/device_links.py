"""Signing in on a second device without mail."""

from typing import Literal

from msgspec import Struct

from dicehall_server.accounts.device_links import Claimed, DeviceLinks
from dicehall_server.accounts.profiles import token_hash
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.runtime.limits import Address
from dicehall_server.wire.requests import Word


class DeviceCode(Struct):
    code: Word


class OfferedCode(DeviceCode):
    expires: int


class LinkQuestion(DeviceCode):
    token: Word


class LinkAnswer(DeviceCode):
    number: Word


class LinkProgress(Struct):
    stage: Literal["offered", "claimed", "confirmed"]


class DeviceLinkRoutes:
    """A code goes in the body, because paths are logged."""

    def __init__(self, links: DeviceLinks) -> None:
        self._links = links

    @route("POST", "/api/me/device-link", 201)
    async def offer(self, me: SignedIn, address: Address) -> OfferedCode:
        """Makes a code for the first device to show."""
        code, link = await self._links.offer(me.device, address)
        return OfferedCode(code, link.expires)

    @route("POST", "/api/device-link/claim")
    async def claim(self, body: DeviceCode, address: Address) -> Claimed:
        """Gives the second device a token, which works once the first has confirmed the number."""
        return await self._links.claim(body.code, address)

    @route("POST", "/api/device-link/progress")
    async def progress(self, body: LinkQuestion) -> LinkProgress:
        """Says how far a link has come, to either device, by its token."""
        link = await self._links.find(body.code, token_hash(body.token))
        return LinkProgress("confirmed" if link.confirmed else "claimed" if link.second else "offered")

    @route("POST", "/api/me/device-link/confirm", 204)
    async def confirm(self, me: SignedIn, body: LinkAnswer) -> None:
        """Signs the second device in. A wrong number ends the link."""
        await self._links.confirm(me.device, body.code, body.number)

    @route("POST", "/api/me/device-link/cancel", 204)
    async def cancel(self, me: SignedIn, body: DeviceCode) -> None:
        """Ends a link that has not been confirmed."""
        await self._links.cancel(me.device, body.code)
