"""Signing in on a second device without mail.

The first device shows a code. The second claims it, and is given a token that does not work yet and a number
to show. The token works once the first has been told that number. So the code alone signs nobody in.
"""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_server import cleaning
from dicehall_server.accounts.profiles import MOST_DEVICES, Device, Profile, Profiles, new_token, token_hash
from dicehall_server.accounts.quotas import Quota
from dicehall_server.runtime.clock import HOUR, MINUTE
from dicehall_server.runtime.limits import Address
from dicehall_server.storage.documents import Documents, DocumentStore

LIFETIME = 5 * MINUTE
DIGITS = 10
CODES_AN_HOUR, TRIES_AN_HOUR = 20, 60


class DeviceLink(Struct, frozen=True):
    first: Device
    expires: int
    second: str | None = None
    """The hash of the token that the second device holds."""
    number: str = ""
    confirmed: bool = False


class Claimed(Struct):
    token: str
    number: str


def with_token(profile: Profile, hashed: str) -> Profile:
    """One device too many signs the oldest out."""
    others = (each for each in profile.tokens if each != hashed)
    return replace(profile, tokens=(*others, hashed)[-MOST_DEVICES:])


def _lapsed() -> Refusal:
    return Refusal("not_found", "This `code` is wrong, used or expired. Show a new one on the first device.")


class DeviceLinks:
    def __init__(self, store: DocumentStore, profiles: Profiles) -> None:
        self._profiles, self._clock = profiles, store.clock
        # A link outlasts its end a little, so that the second device hears of a late confirmation.
        self._links = Documents(
            store, "device_link", DeviceLink, lambda link: link.expires + MINUTE - store.clock.now()
        )
        self._codes = Quota(store, "device_codes", CODES_AN_HOUR, HOUR, "You have asked for many codes.")
        self._tries = Quota(store, "device_tries", TRIES_AN_HOUR, HOUR, "Too many codes were tried.")

    async def offer(self, first: Device, address: Address) -> tuple[str, DeviceLink]:
        await self._codes.spend(address, first.player)
        link = DeviceLink(first, self._clock.now() + LIFETIME)
        while not await self._links.swap(code := _digits(DIGITS), None, link):
            pass
        return code, link

    async def claim(self, typed: str, address: Address) -> Claimed:
        await self._tries.spend(address)
        code = cleaning.code(typed)
        link, stored = await self._links.load(code)
        if link and not link.second and link.expires > self._clock.now():
            claimed = Claimed(new_token(link.first.player), _digits(4))
            if await self._links.swap(
                code, stored, replace(link, second=token_hash(claimed.token), number=claimed.number)
            ):
                return claimed
        raise _lapsed()

    async def find(self, code: str, token: str) -> DeviceLink:
        """For either device, by the hash of its token."""
        link = await self._links.get(cleaning.code(code))
        if (
            link
            and token in (link.first.token_hash, link.second)
            and (link.confirmed or link.expires > self._clock.now())
        ):
            return link
        raise _lapsed()

    async def confirm(self, first: Device, code: str, number: str) -> None:
        """A wrong number ends the link: it may have been claimed by someone who saw the code."""
        code = cleaning.code(code)
        link = await self.find(code, first.token_hash)
        if link.confirmed:
            return
        if link.second is None or cleaning.code(number) != link.number:
            await self.cancel(first, code)
            raise Refusal(
                "wrong_number", "That is not the `number` on the device that used the code. Show a new code."
            )
        second = link.second
        await self._profiles.edit(first, lambda profile: with_token(profile, second))
        self._profiles.signed_out.publish(first.player)
        await self._links.change(code, lambda found: replace(link, confirmed=True))

    async def cancel(self, first: Device, code: str) -> None:
        await self._links.change(
            cleaning.code(code),
            lambda link: None if link and link.first == first and not link.confirmed else link,
        )


def _digits(count: int) -> str:
    return f"{secrets.randbelow(10**count):0{count}}"
