"""Proof that someone reads a mailbox: a short code to type and a long key for a link, good once."""

import re
import secrets
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_server import cleaning
from dicehall_server.accounts.profiles import Device
from dicehall_server.storage.documents import Documents, DocumentStore

DIGITS = 8
MOST_TRIES = 5
MOST_OPEN = 3
"""Asking again leaves the last codes good, since the first mail may only be slow."""

_KEY = re.compile(r"([0-9a-f]{16,32})\.[\w-]{32}", re.ASCII)


class Challenge(Struct, frozen=True, omit_defaults=True):
    code_hash: str
    key_hash: str
    expires: int
    tries: int = 0
    """Wrong codes. They never spoil the key, so that a stranger's guesses cannot lock the owner out."""
    email: str | None = None
    device: Device | None = None


class Secret(Struct, frozen=True):
    code: str
    key: str


Open = tuple[Challenge, ...]


def wrong_code() -> Refusal:
    """One answer for every cause, which therefore tells nothing."""
    return Refusal(
        "wrong_code", "This `code` or `key` is wrong, used or expired. Check it, or ask for another."
    )


def read_key(typed: str) -> tuple[str, str]:
    """Whom or what a key is for, and the key itself."""
    shape = _KEY.fullmatch(cleaning.key(typed))
    if shape is None:
        raise Refusal("bad_message", "The field `key` is not a whole key. The link may have been cut short.")
    return shape[1], shape[0]


def clean_code(typed: str) -> str:
    kept = cleaning.code(typed)
    if len(kept) != DIGITS or not kept.isdecimal():
        raise Refusal("bad_message", f"The field `code` is the {DIGITS} digits from the mail.")
    return kept


class Challenges:
    """The open challenges of one purpose, by subject: a player, or the key of an address."""

    def __init__(self, store: DocumentStore, purpose: str, lifetime: int) -> None:
        self._lifetime, self._clock = lifetime, store.clock
        self._documents: Documents[Open] = Documents(
            store, purpose, Open, lambda found: found[-1].expires - self._clock.now()
        )

    async def issue(self, subject: str, email: str | None = None, device: Device | None = None) -> Secret:
        # Chat apps cut a last - or _ off a link, so new keys have neither.
        secret = Secret(f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", f"{subject}.{secrets.token_hex(16)}")
        expires = self._clock.now() + self._lifetime
        new = Challenge(_hash(subject, secret.code), _hash(subject, secret.key), expires, 0, email, device)
        await self._documents.change(subject, lambda found: (*self._unexpired(found), new)[-MOST_OPEN:])
        return secret

    async def answer(self, subject: str, code_or_key: str) -> Challenge:
        """A right answer ends all of the subject's challenges. Of racing answers, only one is right."""
        given = _hash(subject, code_or_key)
        while True:
            found, stored = await self._documents.load(subject)
            live = self._unexpired(found)
            typable = [each for each in live if each.tries < MOST_TRIES]
            met = [each for each in live if each.key_hash == given]
            met += [each for each in typable if each.code_hash == given]
            if not met and not typable:
                raise wrong_code()
            # A guess is counted before its outcome is told, so a burst of them gains no tries.
            after = None if met else tuple(replace(each, tries=each.tries + 1) for each in live)
            if await self._documents.swap(subject, stored, after):
                if met:
                    return met[0]
                raise wrong_code()

    async def withdraw(self, subject: str) -> None:
        await self._documents.change(subject, lambda found: None)

    def _unexpired(self, found: Open | None) -> Open:
        return tuple(each for each in found or () if each.expires > self._clock.now())


def _hash(subject: str, secret: str) -> str:
    return sha256(f"{subject} {secret}".encode()).hexdigest()
