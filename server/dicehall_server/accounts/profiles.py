"""Each player's stored profile, and the tokens that prove who they are."""

import contextlib
import re
import secrets
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_engine.seating import Seat
from dicehall_server.accounts.names import clean_name, friendly_name
from dicehall_server.clock import DAY, now_ms
from dicehall_server.settings import Settings
from dicehall_server.storage.documents import Documents
from dicehall_server.storage.store import Store, Unavailable
from dicehall_server.wire.replies import Look

_TOKEN = re.compile(r"([0-9a-f]{16})\.[\w-]{43}", re.ASCII)


class Profile(Struct, frozen=True):
    id: str
    name: str
    tokens: tuple[str, ...]
    """Hashes only, so that a copy of the store signs nobody in."""
    created_at: int
    seen_at: int
    look: Look = Look()

    def seat(self) -> Seat:
        return Seat(self.id, self.name, die=self.look.die, token=self.look.token)


def new_token(player: str) -> str:
    return f"{player}.{secrets.token_urlsafe(32)}"


def token_hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Profiles:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._keep = int(settings.keep_guest_days * DAY)
        self.documents = Documents(store, "player", Profile, lambda profile: self._keep)

    async def new_guest(self, name: str | None) -> tuple[Profile, str]:
        id, now = secrets.token_hex(8), now_ms()
        token = new_token(id)
        profile = Profile(id, clean_name(name or "") or friendly_name(), (token_hash(token),), now, now)
        await self.documents.swap(id, None, profile)
        return profile, token

    async def sign_in(self, token: str) -> Profile:
        """The token's profile, whose retention starts again."""
        shape = _TOKEN.fullmatch(token)
        profile, stored = await self.documents.load(shape[1]) if shape else (None, None)
        if profile is None or token_hash(token) not in profile.tokens:
            raise Refusal(
                "bad_token", "This token is not known here. It may have expired or been signed out."
            )
        if now_ms() - profile.seen_at > min(DAY, self._keep // 10):
            await self._note_visit(profile, stored)
        return profile

    async def _note_visit(self, profile: Profile, stored: bytes | None) -> None:
        """A store that is full must not keep a player out, and the next visit will try again."""
        with contextlib.suppress(Unavailable):
            await self.documents.swap(profile.id, stored, replace(profile, seen_at=now_ms()))
