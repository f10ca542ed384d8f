"""A player's own routes: profile, coins, cosmetics, history, devices and their data."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from dicehall_engine import Refusal
from dicehall_server.accounts import coins, shop
from dicehall_server.accounts.names import clean_name
from dicehall_server.accounts.own_data import OwnData
from dicehall_server.accounts.profiles import Profile, Profiles
from dicehall_server.accounts.views import AccountViews, HistoryPage, OwnView
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.api.shapes import OwnExport, Shop
from dicehall_server.runtime.clock import Clock
from dicehall_server.wire.marks import Shape
from dicehall_server.wire.requests import Word


class LookChange(Struct, forbid_unknown_fields=True):
    die: Word | None = None
    token: Word | None = None
    board: Word | None = None


class ProfileChange(Struct, forbid_unknown_fields=True):
    name: str | None = None
    look: LookChange | None = None


class Purchase(Struct):
    item: Word


class HistoryQuery(Struct):
    after: str = ""


class AccountRoutes:
    def __init__(self, profiles: Profiles, views: AccountViews, own_data: OwnData, clock: Clock) -> None:
        self._profiles, self._views, self._own_data, self._clock = profiles, views, own_data, clock

    @route("GET", "/api/me")
    async def profile(self, me: SignedIn) -> OwnView:
        return await self._views.profile(me.profile)

    @route("PATCH", "/api/me")
    async def change(self, me: SignedIn, body: ProfileChange) -> OwnView:
        name = None if body.name is None else clean_name(body.name)
        if name == "":
            raise Refusal("bad_message", "The field `name` needs at least one visible character.")
        if name:
            await self._profiles.renaming.run(me.id, name)

        def edit(profile: Profile) -> Profile:
            for kind, style in asdict(body.look or LookChange()).items():
                if style is not None:
                    profile = shop.use(profile, kind, style)
            return replace(profile, name=name) if name else profile

        return await self._views.profile(await self._profiles.edit(me.device, edit))

    @route("DELETE", "/api/me")
    async def delete(self, me: SignedIn) -> None:
        await self._own_data.delete(me.id)

    @route("POST", "/api/me/check-in")
    async def check_in(self, me: SignedIn) -> OwnView:
        profile = await self._profiles.edit(me.device, lambda each: coins.check_in(each, self._clock.now()))
        return await self._views.profile(profile)

    @route("GET", "/api/shop")
    async def items(self) -> Annotated[dict[str, Any], Shape(Shop)]:
        return {"items": list(shop.ITEMS.values()), "free": shop.FREE}

    @route("POST", "/api/me/purchases")
    async def purchase(self, me: SignedIn, body: Purchase) -> OwnView:
        profile = await self._profiles.edit(me.device, lambda each: shop.buy(each, body.item))
        return await self._views.profile(profile)

    @route("GET", "/api/me/history")
    async def history(self, me: SignedIn, query: HistoryQuery) -> HistoryPage:
        return await self._views.history(me.id, query.after)

    @route("GET", "/api/me/export")
    async def export(self, me: SignedIn) -> Annotated[dict[str, Any], Shape(OwnExport)]:
        return await self._own_data.export(me.profile)

    @route("POST", "/api/me/sign-out")
    async def sign_out(self, me: SignedIn) -> None:
        await self._profiles.sign_out(me.device)

    @route("POST", "/api/me/sign-out-others")
    async def sign_out_others(self, me: SignedIn) -> OwnView:
        return await self._views.profile(await self._profiles.sign_out_others(me.device))
