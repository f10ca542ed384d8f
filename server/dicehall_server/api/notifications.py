"""Turning Web Push on and off for the device that asks."""

from msgspec import Struct

from dicehall_server.api.routing import SignedIn, route
from dicehall_server.notifications.devices import PushDevices
from dicehall_server.notifications.subscriptions import Subscription
from dicehall_server.notifications.web_push import WebPush


class PushKey(Struct):
    key: str
    """The `applicationServerKey` that a browser subscribes with, in base64url."""


class PushRoutes:
    def __init__(self, devices: PushDevices, web_push: WebPush) -> None:
        self._devices, self._web_push = devices, web_push

    @route("GET", "/api/push")
    async def key(self) -> PushKey:
        """The server's public key for Web Push."""
        return PushKey(await self._web_push.public_key())

    @route("PUT", "/api/me/push", 204)
    async def subscribe(self, me: SignedIn, body: Subscription) -> None:
        """Sets where this device's pushes go, and which it wants."""
        await self._devices.subscribe(me.device, me.profile.tokens, body)

    @route("DELETE", "/api/me/push", 204)
    async def unsubscribe(self, me: SignedIn) -> None:
        """Ends this device's pushes."""
        await self._devices.unsubscribe(me.device)
