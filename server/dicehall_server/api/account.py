"""A player's own routes: profile, coins, cosmetics, history, devices and their data."""

import contextlib
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace
from starlette.requests import Request
from starlette.responses import Response

from dicehall_engine import GAMES, Refusal
from dicehall_server.accounts import coins, shop
from dicehall_server.accounts.names import clean_name
from dicehall_server.accounts.profiles import Device, Profile, token_hash
from dicehall_server.accounts.results import History, Result, Totals
from dicehall_server.api.http import api_route, read_body
from dicehall_server.hall import Hall
from dicehall_server.runtime.clock import DAY, now_ms
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.wire.requests import Word

EXPORT_FORMAT = 1


class LookChange(Struct, forbid_unknown_fields=True):
    die: Word | None = None
    token: Word | None = None
    board: Word | None = None


class ProfileChange(Struct, forbid_unknown_fields=True):
    name: str | None = None
    look: LookChange | None = None


class Purchase(Struct):
    item: Word


async def signed_in(request: Request, hall: Hall) -> tuple[Profile, Device]:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "This route needs the header `Authorization: Bearer <token>`.")
    profile = await hall.profiles.sign_in(token.strip())
    return profile, Device(profile.id, token_hash(token.strip()))


async def own_view(hall: Hall, profile: Profile) -> dict[str, Any]:
    """For the profile's owner alone: it holds the email address."""
    totals, now = (await _history(hall, profile)).totals, now_ms()
    return {
        "id": profile.id,
        "name": profile.name,
        "created_at": profile.created_at,
        "coins": profile.coins,
        "owned": profile.owned,
        "look": asdict(profile.look) | {"board": profile.board},
        "check_in": coins.check_in_standing(profile, now),
        "games": {game: totals.get(game, Totals()) for game in GAMES},
        "email": profile.email,
        "devices": len(profile.tokens),
        "now": now,
    }


async def me(request: Request, hall: Hall) -> object:
    profile, _ = await signed_in(request, hall)
    return await own_view(hall, profile)


async def change(request: Request, hall: Hall) -> object:
    _, device = await signed_in(request, hall)
    asked = await read_body(request, hall, ProfileChange)
    name = None if asked.name is None else clean_name(asked.name)
    if name == "":
        raise Refusal("bad_message", "The field `name` needs at least one visible character.")

    def edit(profile: Profile) -> Profile:
        for kind, style in asdict(asked.look or LookChange()).items():
            if style is not None:
                profile = shop.use(profile, kind, style)
        return replace(profile, name=name) if name else profile

    return await own_view(hall, await hall.profiles.edit(device, edit))


async def check_in(request: Request, hall: Hall) -> object:
    _, device = await signed_in(request, hall)
    return await own_view(hall, await hall.profiles.edit(device, lambda each: coins.check_in(each, now_ms())))


async def items(request: Request, hall: Hall) -> object:
    return {"items": list(shop.ITEMS.values()), "free": shop.FREE}


async def purchase(request: Request, hall: Hall) -> object:
    _, device = await signed_in(request, hall)
    asked = await read_body(request, hall, Purchase)
    return await own_view(hall, await hall.profiles.edit(device, lambda each: shop.buy(each, asked.item)))


async def history(request: Request, hall: Hall) -> object:
    profile, _ = await signed_in(request, hall)
    results, after = (await _history(hall, profile)).page(request.query_params.get("after", ""))
    return {"matches": [_result_view(hall, each) for each in results], "next": after}


async def export(request: Request, hall: Hall) -> object:
    profile, _ = await signed_in(request, hall)
    results = (await _history(hall, profile)).results
    return {
        "format": EXPORT_FORMAT,
        "profile": await own_view(hall, profile) | {"seen_at": profile.seen_at},
        "history": [_result_view(hall, each) for each in results],
    }


async def sign_out_others(request: Request, hall: Hall) -> object:
    _, device = await signed_in(request, hall)
    profile = await hall.profiles.edit(device, lambda each: replace(each, tokens=(device.token_hash,)))
    hall.roster.tokens_changed(profile.id)
    return await own_view(hall, profile)


async def sign_out(request: Request, hall: Hall) -> Response:
    _, device = await signed_in(request, hall)

    def edit(profile: Profile) -> Profile:
        if profile.email is None:
            raise Refusal("not_linked", "Without a linked email, signing out would lose this account.")
        return replace(profile, tokens=tuple(each for each in profile.tokens if each != device.token_hash))

    await hall.profiles.edit(device, edit)
    hall.roster.tokens_changed(device.player)
    return Response(status_code=204)


async def delete(request: Request, hall: Hall) -> Response:
    profile, _ = await signed_in(request, hall)
    # The profile goes late, so that the token can ask again if the store fails before then.
    await _give_up_seat(hall, profile.id)
    if hall.recovery:
        await hall.recovery.forget(profile.id)
    try:
        await hall.profiles.delete(profile.id)
    finally:
        hall.roster.tokens_changed(profile.id)
    with contextlib.suppress(Unavailable):
        await _give_up_seat(hall, profile.id)
    return Response(status_code=204)


async def _give_up_seat(hall: Hall, player: str) -> None:
    """A ticket needs no help: it ends when the player's sockets are closed."""
    standing = await hall.claims.standing(player)
    if standing.room:
        try:
            await hall.lobby.leave(player, standing.room)
        except Unavailable:
            raise
        except Refusal:
            pass  # The seat was left, or the match closed, meanwhile.
    if standing.stored and not standing.wait:
        await hall.claims.write(standing, None, None)


async def _history(hall: Hall, profile: Profile) -> History:
    return await hall.profiles.histories.get(profile.id) or History()


def _result_view(hall: Hall, result: Result) -> dict[str, Any]:
    kept = now_ms() - result.finished_at < hall.settings.keep_match_days * DAY
    return asdict(result) | {"won": result.won, "kept": kept}


ROUTES = [
    api_route("GET", "/api/me", me),
    api_route("PATCH", "/api/me", change),
    api_route("DELETE", "/api/me", delete),
    api_route("POST", "/api/me/check-in", check_in),
    api_route("GET", "/api/shop", items),
    api_route("POST", "/api/me/purchases", purchase),
    api_route("GET", "/api/me/history", history),
    api_route("GET", "/api/me/export", export),
    api_route("POST", "/api/me/sign-out", sign_out),
    api_route("POST", "/api/me/sign-out-others", sign_out_others),
]
