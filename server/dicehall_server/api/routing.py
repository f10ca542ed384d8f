"""Turns methods into routes. A method's parameters say, by their names and types, what the route takes:

- `me`: the signed-in player, as `SignedIn`, or `SignedIn | None` where a token is optional;
- `staff`: the member of staff who asks, as an `Actor`;
- `body` and `query`: a Struct each;
- `address`: whom limits count the request against; `request`: Starlette's own;
- any other name: that part of the path.

It returns a value to encode, JSON as bytes, a Response, or None for 204. For the API's description, bytes
and plain dicts name their shape: `Annotated[bytes, Shape(Review)]`.
A route whose path starts with `/api/staff/` refuses everyone but staff, before it reads anything else.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicehall_engine import Refusal
from dicehall_server.accounts.profiles import Device, Profile, Profiles, token_hash
from dicehall_server.api.http import json_response, read_body, read_query
from dicehall_server.moderation.audit import Actor
from dicehall_server.runtime.events import Steps
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address, Limits
from dicehall_server.settings import Settings

Method = TypeVar("Method", bound=Callable[..., Awaitable[Any]])


@dataclass(frozen=True, slots=True)
class SignedIn:
    profile: Profile
    device: Device

    @property
    def id(self) -> str:
        return self.profile.id


@dataclass(frozen=True, slots=True)
class Endpoint:
    method: str
    path: str
    status: int
    function: Callable[..., Awaitable[Any]]
    takes: dict[str, Any]
    """Each parameter's type, in order."""
    gives: Any

    @property
    def staff_only(self) -> bool:
        return self.path.startswith("/api/staff/")


ENDPOINTS: list[Endpoint] = []
"""Every route that has been declared."""


def route(method: str, path: str, status: int = 200) -> Callable[[Method], Method]:
    def declare(function: Method) -> Method:
        takes = get_type_hints(function, include_extras=True)
        gives = takes.pop("return")
        endpoint = Endpoint(method, path, status, function, takes, gives)
        assert endpoint.staff_only or "staff" not in takes, f"{path} belongs under /api/staff/"
        ENDPOINTS.append(endpoint)
        return function

    return declare


class Api:
    """The routes of one process. Each counts against its address's limit on requests."""

    def __init__(self, settings: Settings, limits: Limits, profiles: Profiles) -> None:
        self._settings, self._limits, self._profiles = settings, limits, profiles
        self.routes: list[Route] = []
        self.is_staff: Callable[[str], Awaitable[bool]] = _nobody
        self.acting: Steps[[str, Endpoint]] = Steps()
        """Run for each signed-in request. A step refuses by raising."""
        self.screening: Steps[[Endpoint, Callable[[], Awaitable[SignedIn | None]]]] = Steps()
        """Likewise for every request, with a way to learn who asks."""

    def serve(self, group: object) -> None:
        for endpoint in _declared_in(type(group)):
            self._add(endpoint, endpoint.function.__get__(group), endpoint.takes)

    def refuse(self, kind: type, refusal: Callable[[], Refusal]) -> None:
        """For the routes of a feature that is off."""

        async def refused(**taken: object) -> None:
            raise refusal()

        for endpoint in _declared_in(kind):
            self._add(endpoint, refused, {"me": SignedIn} if endpoint.takes.get("me") is SignedIn else {})

    def _add(self, endpoint: Endpoint, call: Callable[..., Awaitable[Any]], takes: dict[str, Any]) -> None:
        async def respond(request: Request) -> Response:
            peer = request.client.host if request.client else ""
            address = self._limits.address(peer, request.headers.getlist("x-forwarded-for"))
            self._limits.requests.spend(address)
            await self.screening.run(endpoint, lambda: self._anyone(request))
            staff = await self._staff(request) if endpoint.staff_only else None
            taken: dict[str, object] = {}
            for name, kind in takes.items():
                value = staff if name == "staff" else await self._take(name, kind, request, address)
                if isinstance(value, SignedIn):
                    await self.acting.run(value.id, endpoint)
                taken[name] = value
            answer = await call(**taken)
            if answer is None:
                return Response(status_code=204)
            return answer if isinstance(answer, Response) else json_response(answer, endpoint.status)

        self.routes.append(Route(endpoint.path, respond, methods=[endpoint.method]))

    async def _take(self, name: str, kind: Any, request: Request, address: Address) -> object:
        match name:
            case "me":
                return await (self._signed_in if kind is SignedIn else self._anyone)(request)
            case "body":
                return await read_body(request, self._settings, kind)
            case "query":
                return read_query(request, kind)
            case "address":
                return address
            case "request":
                return request
        return request.path_params[name]

    async def _signed_in(self, request: Request) -> SignedIn:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise no_token()
        profile = await self._profiles.sign_in(token.strip())
        return SignedIn(profile, Device(profile.id, token_hash(token.strip())))

    async def _staff(self, request: Request) -> Actor:
        me = await self._signed_in(request)
        if not await self.is_staff(me.id):
            raise Refusal("not_staff", "This route is for staff.")
        return Actor("console", me.id)

    async def _anyone(self, request: Request) -> SignedIn | None:
        try:
            return await self._signed_in(request)
        except Unavailable:
            raise
        except Refusal:
            return None


def no_token() -> Refusal:
    return Refusal(
        "bad_token", "This route needs the header `Authorization: Bearer <token>`, with a good token."
    )


async def _nobody(player: str) -> bool:
    return False


def _declared_in(kind: type) -> list[Endpoint]:
    return [each for each in ENDPOINTS if each.function in vars(kind).values()]
