"""The site's name, pages and notices, the way in by invitation, and the staff's controls for them."""

from collections.abc import Awaitable, Callable
from typing import cast, get_args

from msgspec import Struct
from starlette.requests import Request

from dicehall_engine import Refusal
from dicehall_server.api.routing import Endpoint, SignedIn, route
from dicehall_server.moderation.audit import Actor
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Address, Limits
from dicehall_server.settings import Settings
from dicehall_server.site.invitations import (
    Entrance,
    Invitations,
    InvitationWish,
    NewSiteInvitation,
    SiteInvitations,
    not_invited,
)
from dicehall_server.site.modes import live_list_off
from dicehall_server.site.notices import (
    Kind,
    Noticeboard,
    NoticeWish,
    PostedNotices,
    SiteNotice,
    StaffNotices,
)
from dicehall_server.wire.requests import Word

OPEN_TO_STRANGERS = (
    "/api/server",
    "/api/games",
    "/api/site",
    "/api/connection",
    "/api/openapi.json",
    "/api/asyncapi.json",
    "/api/recovery",
    "/api/reports",
    "/api/device-link",
    "/join",
)
"""On an invite-only site, with the paths under them: they show no player, or are a member's way back in."""


class SiteInfo(Struct):
    name: str | None
    contact: str | None
    pages: list[str]
    invite_only: bool
    public_matches: bool
    live_list: bool
    announcement: SiteNotice | None
    maintenance: SiteNotice | None


class SitePage(Struct):
    html: str


class InvitationCode(Struct):
    code: Word
    name: str | None = None


class Admitted(Struct):
    token: str


class SiteControls(Struct):
    """`flagged` is what the server's flags say, which staff cannot take down."""

    posted: PostedNotices
    flagged: PostedNotices
    invite_only: bool
    now: int


class SeenConnection(Struct):
    """`address` is the caller's own, as a trusted proxy gave it. It is `inside` if it is trusted too."""

    now: int
    forwarded: bool
    trusted: bool
    address: str | None
    inside: bool


class SitePageRoutes:
    def __init__(
        self, settings: Settings, pages: dict[str, str], noticeboard: Noticeboard, entrance: Entrance
    ) -> None:
        self._settings, self._pages, self._noticeboard, self._entrance = (
            settings,
            pages,
            noticeboard,
            entrance,
        )

    @route("GET", "/api/site")
    async def site(self) -> SiteInfo:
        settings, standing = self._settings, self._noticeboard.standing()
        return SiteInfo(
            settings.site_name or None,
            settings.contact or None,
            list(self._pages),
            settings.invite_only == "on",
            settings.public_matches == "on",
            settings.live_list == "on",
            standing.announcement,
            standing.maintenance,
        )

    @route("GET", "/api/site/pages/{name}")
    async def page(self, name: str) -> SitePage:
        if name not in self._pages:
            raise Refusal("not_found", "This site has no such page.")
        return SitePage(self._pages[name])

    @route("POST", "/api/site/enter", 201)
    async def enter(self, body: InvitationCode, address: Address) -> Admitted:
        """Makes an account with an invitation's code."""
        return Admitted(await self._entrance.enter(body.code, body.name, address))

    async def screen(self, endpoint: Endpoint, caller: Callable[[], Awaitable[SignedIn | None]]) -> None:
        if endpoint.path == "/api/matches" and self._settings.live_list == "off":
            raise live_list_off()
        guarded = endpoint.staff_only or endpoint.takes.get("me") is SignedIn
        if self._settings.invite_only == "off" or guarded or endpoint.path == "/api/me/email/confirm":
            return
        if (
            not any(f"{endpoint.path}/".startswith(f"{path}/") for path in OPEN_TO_STRANGERS)
            and not await caller()
        ):
            raise not_invited()


class ConnectionRoute:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits, self._clock = limits, clock

    @route("GET", "/api/connection")
    async def seen(self, request: Request, address: Address) -> SeenConnection:
        """How this request arrived, for `dicehall doctor`. It does not give a proxy's own address away."""
        peer, forwarded = (
            request.client.host if request.client else "",
            request.headers.get("x-forwarded-for"),
        )
        trusted = self._limits.is_proxy(peer)
        given = address != self._limits.peer(peer) or (trusted and peer == forwarded)
        own = address.key if given else None
        return SeenConnection(
            self._clock.now(), bool(forwarded), trusted, own, self._limits.is_proxy(own or "")
        )


class SiteStaffRoutes:
    def __init__(
        self,
        notices: StaffNotices,
        invitations: Invitations,
        noticeboard: Noticeboard,
        invite_only: bool,
        clock: Clock,
    ) -> None:
        self._notices, self._invitations, self._noticeboard = notices, invitations, noticeboard
        self._invite_only, self._clock = invite_only, clock

    @route("GET", "/api/staff/site")
    async def controls(self) -> SiteControls:
        posted = await self._notices.posted()
        return SiteControls(posted, self._noticeboard.flagged, self._invite_only, self._clock.now())

    @route("PUT", "/api/staff/site/notices/{kind}")
    async def post(self, staff: Actor, kind: str, body: NoticeWish) -> PostedNotices:
        """`kind` is `announcement` or `maintenance`."""
        return await self._here_at_once(self._notices.post(staff, _kind(kind), body))

    @route("DELETE", "/api/staff/site/notices/{kind}")
    async def take_down(self, staff: Actor, kind: str) -> PostedNotices:
        return await self._here_at_once(self._notices.take_down(staff, _kind(kind)))

    @route("GET", "/api/staff/site/invitations")
    async def invitations(self) -> SiteInvitations:
        return await self._invitations.listed()

    @route("POST", "/api/staff/site/invitations", 201)
    async def invite(self, staff: Actor, body: InvitationWish) -> NewSiteInvitation:
        return await self._invitations.make(staff, body)

    @route("DELETE", "/api/staff/site/invitations/{id}")
    async def withdraw(self, staff: Actor, id: str) -> SiteInvitations:
        return await self._invitations.withdraw(staff, id)

    async def _here_at_once(self, change: Awaitable[PostedNotices]) -> PostedNotices:
        posted = await change
        await self._noticeboard.reread()
        return posted


def _kind(name: str) -> Kind:
    if name not in get_args(Kind):
        raise Refusal("not_found", "A notice is an `announcement` or `maintenance`.")
    return cast(Kind, name)
