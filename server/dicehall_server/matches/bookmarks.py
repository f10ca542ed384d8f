"""The state of a long match as it stood at one record, so that joining need not replay all before it.

A bookmark is only a short cut. The log must still hold the record that it names, and one that is
missing, damaged or from another release is done without.
"""

import contextlib
import logging
from typing import Any, get_type_hints

import msgspec
from msgspec.structs import asdict

from dicehall_engine import game_named, view
from dicehall_engine.seating import Seating
from dicehall_engine.table import Setup, Table
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import DAY
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.documents import Documents
from dicehall_server.storage.live.store import Store
from dicehall_server.version import VERSION

log = logging.getLogger(__name__)

BOOKMARK_EVERY = 128
"""Records between bookmarks. Most matches of Snakes and Ladders end before their first."""

SLOW_LIFE = 90 * DAY
"""A slow match takes weeks from one bookmark to the next, and is read afresh at every visit."""

_KIND = f"bookmark:{VERSION}"
_SHAPES = {name: shape for name, shape in get_type_hints(MatchState).items() if name != "table"}


class _Bookmark(msgspec.Struct, frozen=True):
    state: dict[str, Any]
    setup: Setup
    seating: Seating
    position: Any
    turn_id: int
    deadline: int | None


class Bookmarks:
    def __init__(self, store: Store, lifetime: int) -> None:
        self._store = store
        self._documents = Documents(
            store, _KIND, _Bookmark, lambda bookmark: SLOW_LIFE if bookmark.setup.slow else lifetime
        )

    async def save(self, match: str, state: MatchState) -> None:
        table = state.need_table()
        rest = {name: value for name, value in asdict(state).items() if name in _SHAPES}
        saved = table.position.saved()
        bookmark = _Bookmark(rest, table.setup, table.seating, saved, table.turn_id, table.deadline)
        await self._documents.change(match, lambda earlier: bookmark)

    async def retire(self, match: str, ended: MatchState) -> None:
        """A bookmark holds names, and nothing would lead to them once the log had left the live store."""
        if ended.length > BOOKMARK_EVERY:
            await self.forget(match)

    async def forget(self, match: str) -> None:
        key = f"{_KIND}:{match}"
        while stored := await self._store.get(key):
            await self._store.swap(key, stored, None, 0)

    async def load(self, match: str) -> MatchState:
        """The empty state if there is no bookmark that can be used."""
        key = f"{_KIND}:{match}"
        stored = await self._store.get(key)
        try:
            return _restored(self._documents.decode(stored)) if stored else MatchState()
        except Exception as error:
            log.warning("A bookmark cannot be used (%s), so its log is replayed", type(error).__name__)
            with contextlib.suppress(Unavailable):
                await self._store.swap(key, stored, None, 0)
            return MatchState()


def _restored(found: _Bookmark) -> MatchState:
    if found.state.keys() != _SHAPES.keys():
        return MatchState()
    setup = found.setup
    opening = game_named(setup.game).start(setup.players, setup.options, 0)
    table = Table(
        setup, found.seating, opening.restored(_tuples(found.position)), found.turn_id, found.deadline
    )
    # A game takes its position on trust, and a bad one fails only when it is used.
    view.state(table)
    return MatchState(
        table=table, **{name: msgspec.convert(found.state[name], _SHAPES[name]) for name in _SHAPES}
    )


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
