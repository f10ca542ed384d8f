"""Short codes for private rooms. A code leads to its table's latest match."""

import secrets

from dicehall_server import cleaning
from dicehall_server.storage.documents import Documents
from dicehall_server.storage.live.store import Store

ALPHABET = "ACDEFHJKMNPRTWXY34679"
"""Nothing that is easily taken for something else: no 0/O/Q, 1/I/L, 2/Z, 5/S, 8/B, U/V or G."""
LENGTH = 6


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def is_code(cleaned: str, length: int = LENGTH) -> bool:
    return len(cleaned) == length and set(cleaned) <= set(ALPHABET)


class Codes:
    def __init__(self, store: Store, lifetime: int) -> None:
        self._matches = Documents(store, "code", str, lambda match: lifetime)

    async def issue(self, match: str) -> str:
        while True:
            code = new_code()
            if await self._matches.swap(code, None, match):
                return code

    async def match_for(self, typed: str) -> str | None:
        code = cleaning.code(typed)
        return await self._matches.get(code) if is_code(code) else None

    async def point(self, code: str, old: str, new: str) -> None:
        """Renew a code, and move it on to a rematch, unless it has lapsed and gone to another room."""
        found, stored = await self._matches.load(code)
        if found in (None, old):
            await self._matches.swap(code, stored, new)
