"""Typed, versioned documents over get and compare-and-set."""

import logging
from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

_envelope = msgspec.json.Decoder(tuple[int, msgspec.Raw])


class DocumentStore(Protocol):
    """The live store and the database both keep this contract. Either call may raise Unavailable."""

    clock: Clock

    async def get(self, key: str) -> bytes | None: ...

    async def swap(self, key: str, old: bytes | None, new: bytes | None, expires: int) -> bool:
        """Replace a document only if it is still `old`. None is no document."""


class Documents(Generic[T]):
    """All the documents of one kind, each stored as JSON `[format, value]` under `kind:key`.

    A new field with a default needs no new format, and a release that does not know a field keeps it.
    `lifetime` gives the milliseconds for which a value is kept after each write.
    """

    def __init__(
        self, store: DocumentStore, kind: str, shape: type[T], lifetime: Callable[[T], float], format: int = 1
    ) -> None:
        self._store, self._kind, self._lifetime, self._format = store, kind, lifetime, format
        self._decoder = msgspec.json.Decoder(shape)

    async def get(self, key: str) -> T | None:
        return (await self.load(key))[0]

    async def load(self, key: str) -> tuple[T | None, bytes | None]:
        """The value, and the stored bytes that `swap` needs."""
        stored = await self._store.get(f"{self._kind}:{key}")
        return None if stored is None else self.decode(stored), stored

    def decode(self, stored: bytes) -> T:
        format, value = _envelope.decode(stored)
        if format > self._format:
            log.error("A %s document has format %d, from a newer Dicehall", self._kind, format)
            raise Unavailable
        return self._decoder.decode(value)

    def encode(self, value: T | None, stored: bytes | None) -> bytes | None:
        """What is stored when `value` replaces `stored`."""
        if value is None:
            return None
        encoded = msgspec.json.encode((self._format, value))
        if stored is None or (known := msgspec.json.encode((self._format, self.decode(stored)))) == stored:
            return encoded
        values = (msgspec.json.decode(each)[1] for each in (encoded, known, stored))
        return msgspec.json.encode((self._format, _with_unknown_fields(*values)))

    async def swap(self, key: str, stored: bytes | None, value: T | None) -> bool:
        """Write `value` (None deletes) if the document is still as it was loaded."""
        expires = 0 if value is None else self._store.clock.now() + int(self._lifetime(value))
        return await self._store.swap(f"{self._kind}:{key}", stored, self.encode(value, stored), expires)

    async def change(self, key: str, edit: Callable[[T | None], T | None]) -> T | None:
        """Apply `edit` atomically. It may run more than once; returning its argument writes nothing."""
        while True:
            before, stored = await self.load(key)
            after = edit(before)
            if after is before or await self.swap(key, stored, after):
                return after


def _with_unknown_fields(new: Any, known: Any, stored: Any) -> Any:
    """`new`, with all that `stored` has beyond `known`, which is `stored` as this release understands it.

    An object with another `id` is another thing, and inherits nothing. Nor does a changed item of a list.
    """
    if all(isinstance(each, dict) for each in (new, known, stored)) and new.get("id") == known.get("id"):
        unknown = {name: value for name, value in stored.items() if name not in known}
        return unknown | {
            name: _with_unknown_fields(value, known.get(name), stored.get(name))
            for name, value in new.items()
        }
    if all(isinstance(each, list) for each in (new, known, stored)):
        return [stored[known.index(item)] if item in known[: len(stored)] else item for item in new]
    return new
