"""Routes that link an email address, and that recover an account with it."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from dicehall_engine import Refusal
from dicehall_server.accounts.addresses import address_key, clean_address
from dicehall_server.accounts.challenges import clean_code, subject_of
from dicehall_server.accounts.recovery import Asking, Recovery
from dicehall_server.api.account import own_view, signed_in
from dicehall_server.api.http import address_of, api_route, json_response, read_body
from dicehall_server.hall import Hall
from dicehall_server.wire.requests import Word

Email = Annotated[str, Meta(max_length=320)]


class MailRequest(Struct):
    email: Email
    language: Word = "en"


class Answer(Struct):
    """The `key` from a mail's link, or its `code`."""

    key: Word | None = None
    code: Word | None = None
    email: Email | None = None


async def ask_to_link(request: Request, hall: Hall) -> Response:
    _, device = await signed_in(request, hall)
    await _recovery(hall).ask_to_link(device, await _asking(request, hall))
    return _accepted(hall)


async def link(request: Request, hall: Hall) -> object:
    """A key needs no token, since a mail's link often opens in another browser. It signs nobody in."""
    recovery, answer = _recovery(hall), await read_body(request, hall, Answer)
    if answer.key is not None:
        player, secret = subject_of(answer.key), answer.key
    else:
        player, secret = (await signed_in(request, hall))[0].id, clean_code(answer.code or "")
    profile = await recovery.link(player, secret, address_of(request, hall))
    return {"name": profile.name, "email": profile.email}


async def unlink(request: Request, hall: Hall) -> object:
    before, device = await signed_in(request, hall)
    profile = await hall.profiles.edit(device, lambda each: replace(each, email=None))
    if before.email:
        await hall.profiles.release_address(profile.id, before.email)
    if hall.recovery:
        await hall.recovery.forget(profile.id)
    await hall.profiles.renew(profile)
    return await own_view(hall, profile)


async def ask_to_recover(request: Request, hall: Hall) -> Response:
    await _recovery(hall).ask_to_recover(await _asking(request, hall))
    return _accepted(hall)


async def recover(request: Request, hall: Hall) -> object:
    recovery, answer = _recovery(hall), await read_body(request, hall, Answer)
    if answer.key is not None:
        address, secret = subject_of(answer.key), answer.key
    else:
        address, secret = address_key(clean_address(answer.email or "")), clean_code(answer.code or "")
    profile, token = await recovery.recover(address, secret, address_of(request, hall))
    # One device too many signs the oldest out.
    hall.roster.tokens_changed(profile.id)
    return {"token": token, "me": await own_view(hall, profile)}


def _recovery(hall: Hall) -> Recovery:
    if hall.recovery is None:
        raise Refusal("mail_off", "Recovery by email is off on this server.")
    return hall.recovery


async def _asking(request: Request, hall: Hall) -> Asking:
    asked = await read_body(request, hall, MailRequest)
    return Asking(clean_address(asked.email), asked.language, address_of(request, hall))


def _accepted(hall: Hall) -> Response:
    return json_response({"expires_in": hall.settings.mail_code_seconds}, 202)


ROUTES = [
    api_route("POST", "/api/me/email", ask_to_link),
    api_route("POST", "/api/me/email/confirm", link),
    api_route("DELETE", "/api/me/email", unlink),
    api_route("POST", "/api/recovery", ask_to_recover),
    api_route("POST", "/api/recovery/confirm", recover),
]
