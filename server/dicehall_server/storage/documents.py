"""Typed, versioned documents over a store's compare-and-set."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec

from dicehall_server.runtime.clock import now_ms
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.live.store import Store

log = logging.getLogger(__name__)

T = TypeVar("T")

_envelope = msgspec.json.Decoder(tuple[int, msgspec.Raw])


class Documents(Generic[T]):
    """All the documents of one kind, each stored as JSON `[format, value]` under `kind:key`.

    A new field with a default needs no new format. `lifetime` gives the milliseconds for which a
    value is kept after each write.
    """

    def __init__(
        self, store: Store, kind: str, shape: type[T], lifetime: Callable[[T], float], format: int = 1
    ) -> None:
        self._store, self._kind, self._lifetime, self._format = store, kind, lifetime, format
        self._decoder = msgspec.json.Decoder(shape)

    async def get(self, key: str) -> T | None:
        return (await self.load(key))[0]

    async def load(self, key: str) -> tuple[T | None, bytes | None]:
        """The value, and the stored bytes that `swap` needs."""
        stored = await self._store.get(f"{self._kind}:{key}")
        if stored is None:
            return None, None
        format, value = _envelope.decode(stored)
        if format > self._format:
            log.error("A %s document has format %d, from a newer Dicehall", self._kind, format)
            raise Unavailable
        return self._decoder.decode(value), stored

    def encode(self, value: T | None) -> bytes | None:
        return None if value is None else msgspec.json.encode((self._format, value))

    async def swap(self, key: str, stored: bytes | None, value: T | None) -> bool:
        """Write `value` (None deletes) if the document is still as it was loaded."""
        expires = 0 if value is None else now_ms() + int(self._lifetime(value))
        return await self._store.swap(f"{self._kind}:{key}", stored, self.encode(value), expires)

    async def change(self, key: str, edit: Callable[[T | None], T | None]) -> T | None:
        """Apply `edit` atomically. It may run more than once; returning its argument writes nothing."""
        while True:
            before, stored = await self.load(key)
            after = edit(before)
            if after is before or await self.swap(key, stored, after):
                return after
