"""Routes that link an email address, and that recover an account with it."""

import contextlib
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from dicehall_engine import Refusal
from dicehall_server.accounts.addresses import address_key, clean_address
from dicehall_server.accounts.challenges import clean_code, read_key
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.accounts.recovery import Asking, Recovery
from dicehall_server.accounts.views import AccountViews, OwnView
from dicehall_server.api.routing import SignedIn, no_token, route
from dicehall_server.runtime.limits import Address
from dicehall_server.wire.requests import Word

Email = Annotated[str, Meta(max_length=320)]


class MailRequest(Struct):
    email: Email
    language: Word = "en"

    def asking(self, address: Address) -> Asking:
        return Asking(clean_address(self.email), self.language, address)


class MailPromise(Struct):
    expires_in: float


class Answer(Struct):
    """The `key` from a mail's link, or its `code`."""

    key: Word | None = None
    code: Word | None = None
    email: Email | None = None
    sign_out: bool = False
    """A recovery then ends the token that came with the request, which the device is about to forget."""


class Linked(Struct):
    name: str
    email: str | None


class Recovered(Struct):
    token: str
    me: OwnView


def mail_off() -> Refusal:
    return Refusal("mail_off", "Recovery by email is off on this server.")


class MailRoutes:
    def __init__(
        self, recovery: Recovery, profiles: Profiles, views: AccountViews, code_seconds: float
    ) -> None:
        self._recovery, self._profiles, self._views = recovery, profiles, views
        self._promise = MailPromise(code_seconds)

    @route("POST", "/api/me/email", 202)
    async def ask_to_link(self, me: SignedIn, body: MailRequest, address: Address) -> MailPromise:
        await self._recovery.ask_to_link(me.device, body.asking(address))
        return self._promise

    @route("POST", "/api/me/email/confirm")
    async def link(self, me: SignedIn | None, body: Answer, address: Address, request: Request) -> Linked:
        """A key needs no token, since a mail's link often opens in another browser. It signs nobody in."""
        if body.key is not None:
            player, secret = read_key(body.key)
        elif me:
            player, secret = me.id, clean_code(body.code or "")
        else:
            raise no_token()
        profile = await self._recovery.link(player, secret, address, _language(request))
        return Linked(profile.name, profile.email)

    @route("POST", "/api/recovery", 202)
    async def ask_to_recover(self, body: MailRequest, address: Address) -> MailPromise:
        await self._recovery.ask_to_recover(body.asking(address))
        return self._promise

    @route("POST", "/api/recovery/confirm")
    async def recover(self, me: SignedIn | None, body: Answer, address: Address) -> Recovered:
        if body.key is not None:
            mailbox, secret = read_key(body.key)
        else:
            mailbox, secret = address_key(clean_address(body.email or "")), clean_code(body.code or "")
        profile, token = await self._recovery.recover(mailbox, secret, address)
        if me and body.sign_out:
            # The code is spent, so the new token must reach the player whatever becomes of the old one.
            with contextlib.suppress(Refusal):
                before = await self._profiles.sign_out(me.device, even_unlinked=True)
                profile = before if before.id == profile.id else profile
        return Recovered(token, await self._views.profile(profile))


class UnlinkRoute:
    """Apart from the others, since it works with mail off."""

    def __init__(self, recovery: Recovery | None, profiles: Profiles, views: AccountViews) -> None:
        self._recovery, self._profiles, self._views = recovery, profiles, views

    @route("DELETE", "/api/me/email")
    async def unlink(self, me: SignedIn, request: Request) -> OwnView:
        profile = await self._profiles.unlink(me.device, me.profile.email)
        if self._recovery:
            self._recovery.tell_former(me.profile.email, _language(request))
            await self._recovery.forget(me.id)
        return await self._views.profile(profile)


def _language(request: Request) -> str:
    return request.headers.get("accept-language", "")[:2].lower()
