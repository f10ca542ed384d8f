"""Each player's stored profile, and the tokens that prove who they are."""

import contextlib
import re
import secrets
from collections.abc import Callable
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_engine.seating import Seat
from dicehall_server.accounts.addresses import address_key
from dicehall_server.accounts.names import clean_name, friendly_name
from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.events import Notice, Steps
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.settings import Settings
from dicehall_server.storage.documents import Documents, DocumentStore
from dicehall_server.wire.replies import Look

_TOKEN = re.compile(r"([0-9a-f]{16})\.[\w-]{43}", re.ASCII)

MOST_DEVICES = 20


class Profile(Struct, frozen=True):
    """Coins and what they bought share one document, so that a purchase is one write."""

    id: str
    name: str
    tokens: tuple[str, ...]
    """Hashes only, so that a copy of the store signs nobody in."""
    created_at: int
    seen_at: int
    look: Look = Look()
    board: str = "meadow"
    coins: int = 0
    owned: tuple[str, ...] = ()
    checked_in_on: int = 0
    """In UTC days since the epoch."""
    streak: int = 0
    email: str | None = None
    program: bool = False
    """Declared when the account is made, and never changed."""

    def seat(self) -> Seat:
        return Seat(self.id, self.name, die=self.look.die, token=self.look.token, program=self.program)


class Owner(Struct, frozen=True):
    """Leads from an email address to a profile. It counts only while that profile names the address."""

    player: str
    held_until: int = 0
    """Until then it counts anyway, because the profile is about to be written."""


class Device(Struct, frozen=True):
    """A player, as signed in with one token."""

    player: str
    token_hash: str


def new_token(player: str) -> str:
    return f"{player}.{secrets.token_urlsafe(32)}"


def token_owner(token: str) -> str | None:
    """Whose token it claims to be."""
    shape = _TOKEN.fullmatch(token)
    return shape[1] if shape else None


def token_hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def bad_token() -> Refusal:
    return Refusal("bad_token", "This token is not known here. It may have expired or been signed out.")


class Profiles:
    def __init__(self, store: DocumentStore, settings: Settings, clock: Clock) -> None:
        self._clock = clock
        guest = int(settings.keep_guest_days * DAY)
        self._lifetimes = {False: guest, True: max(guest, int(settings.keep_linked_days * DAY))}
        self._lag = min(DAY, guest // 10)
        self.documents = Documents(store, "player", Profile, lambda each: self._lifetimes[bool(each.email)])
        self.owners = Documents(store, "email", Owner, lambda each: self.outlasting(linked=True))
        self.uninvited: Steps[[]] = Steps()
        """Run before an account is made without an invitation. A step refuses by raising."""
        self.renewing: Steps[[Profile]] = Steps()
        """For documents that must last as long as the profile does."""
        self.renaming: Steps[[str, str]] = Steps()
        """Run with a player's id and the name that they choose. A step refuses by raising."""
        self.signed_out: Notice[[str]] = Notice()
        """Some token of this player may have ended."""

    def outlasting(self, linked: bool) -> int:
        """A lifetime for what a visit renews. Visits are noted seldom, so it is longer than the profile's."""
        return self._lifetimes[linked] + self._lag

    async def new_guest(
        self, name: str | None, program: bool = False, invited: bool = False
    ) -> tuple[Profile, str]:
        if not invited:
            await self.uninvited.run()
        id, now = secrets.token_hex(8), self._clock.now()
        token = new_token(id)
        name = clean_name(name or "") or friendly_name()
        profile = Profile(id, name, (token_hash(token),), now, now, program=program)
        await self.documents.swap(id, None, profile)
        return profile, token

    async def sign_in(self, token: str) -> Profile:
        """The token's profile, whose retention starts again."""
        owner = token_owner(token)
        profile, stored = await self.documents.load(owner) if owner else (None, None)
        if profile is None or token_hash(token) not in profile.tokens:
            raise bad_token()
        if self._clock.now() - profile.seen_at > self._lag:
            await self._note_visit(profile, stored)
        return profile

    async def edit(self, device: Device, edit: Callable[[Profile], Profile]) -> Profile:
        """Apply `edit` atomically, unless the device has been signed out. It may run more than once."""

        def checked(profile: Profile | None) -> Profile:
            if profile is None or device.token_hash not in profile.tokens:
                raise bad_token()
            return edit(profile)

        edited = await self.documents.change(device.player, checked)
        assert edited is not None
        return edited

    async def sign_out(self, device: Device, even_unlinked: bool = False) -> Profile:
        def edit(profile: Profile) -> Profile:
            if profile.email is None and not even_unlinked:
                raise Refusal("not_linked", "Without a linked email, signing out would lose this account.")
            return replace(
                profile, tokens=tuple(each for each in profile.tokens if each != device.token_hash)
            )

        profile = await self.edit(device, edit)
        self.signed_out.publish(device.player)
        return profile

    async def sign_out_others(self, device: Device) -> Profile:
        profile = await self.edit(device, lambda each: replace(each, tokens=(device.token_hash,)))
        self.signed_out.publish(device.player)
        return profile

    async def unlink(self, device: Device, email: str | None) -> Profile:
        profile = await self.edit(device, lambda each: replace(each, email=None))
        if email:
            await self.release_address(profile.id, email)
        await self.renew(profile)
        return profile

    async def delete(self, player: str) -> None:
        try:
            profile, stored = await self.documents.load(player)
            while profile and not await self.documents.swap(player, stored, None):
                profile, stored = await self.documents.load(player)
        finally:
            self.signed_out.publish(player)
        if profile and profile.email:
            await self.release_address(player, profile.email)

    async def release_address(self, player: str, email: str) -> None:
        await self.owners.change(
            address_key(email), lambda owner: None if owner and owner.player == player else owner
        )

    async def renew(self, profile: Profile) -> None:
        """Make the documents that belong to a profile last as long as it does."""
        await self.renewing.run(profile)
        if profile.email:
            own = Owner(profile.id)
            await self.owners.change(
                address_key(profile.email),
                lambda owner: owner if owner and owner.player != own.player else own,
            )

    async def _note_visit(self, profile: Profile, stored: bytes | None) -> None:
        """A store that is full must not keep a player out, and the next visit will try again."""
        with contextlib.suppress(Unavailable):
            await self.renew(profile)
            await self.documents.swap(profile.id, stored, replace(profile, seen_at=self._clock.now()))
