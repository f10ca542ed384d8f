"""The contract that both stores keep."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from enum import Enum, auto

from msgspec import Struct

from dicehall_matchmaking.redis import RunScript
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import Clock, system_time
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.live.peers import Peers

log = logging.getLogger(__name__)

ID_LENGTH = 12
"""A record starts with its id; to a store the rest is opaque."""


class Outcome(Enum):
    STORED = auto()
    CONFLICT = auto()
    UNKNOWN = auto()


class Listing(Struct, frozen=True):
    """A change to the index of live matches, which is ordered by `key`."""

    game: str
    key: str
    listed: bool


class Append(Struct):
    """One more record for a log, with the index entries that go with it, all or nothing."""

    match: str
    after: bytes
    """The id that the log must end with; empty for a new log."""
    record: bytes
    """Empty to change only `due`."""
    due: int
    final: bool
    """At `due` the log is deleted; otherwise it turns up in `overdue` from then on."""
    listing: Listing | None
    done: Callable[[Outcome], None]
    """Called once, and never before `append` has returned."""

    def answer(self, outcome: Outcome) -> None:
        """Never raises, since the rest of a batch waits for its answers too."""
        try:
            self.done(outcome)
        except Exception:
            log.exception("Could not act on a write's outcome")


class Store(ABC):
    """Every coroutine here may raise Unavailable."""

    peers: Peers
    clock: Clock
    failed_at = 0
    """When a call last failed."""
    run_script: RunScript | None = None
    """Set by a store that processes share, so that the queues can live in it too."""

    @abstractmethod
    def append(self, append: Append) -> None: ...

    @abstractmethod
    async def read(self, match: str, start: int = 0) -> list[bytes]:
        """A log's records from position `start` on."""

    @abstractmethod
    async def restore(self, match: str, records: list[bytes], due: int) -> None:
        """Write a whole log at once, unless the match has one."""

    @abstractmethod
    async def rewrite(self, match: str, changes: list[tuple[int, bytes, bytes]]) -> None:
        """For each position, replace the old record, if it is still there, with a new one of the same id."""

    @abstractmethod
    def matches(self) -> AsyncIterator[str]:
        """Every match that has a log throughout. One may come twice."""

    def serve(self) -> None:  # noqa: B027
        """Count as a server from now on: when this process ends, its players' turns get their time again."""

    def release(self, match: str) -> None:  # noqa: B027
        """This process has no more use for the match, for now."""

    @abstractmethod
    async def overdue(self, before: int, postpone_to: int, most: int) -> list[str]:
        """Take about `most` of the matches due before a time. Postponing them keeps other sweeps off."""

    @abstractmethod
    async def live(self, games: list[str], after: str, most: int) -> list[str]:
        """The first listing keys above `after`, in order."""

    @abstractmethod
    async def count_open(self) -> int:
        """How many logs are not final."""

    @abstractmethod
    async def get(self, key: str) -> bytes | None: ...

    @abstractmethod
    async def swap(self, key: str, old: bytes | None, new: bytes | None, expires: int) -> bool:
        """Replace a document only if it is still `old`. None is no document."""

    @abstractmethod
    async def ping(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def time(self) -> int:
        """The time that every process on this store goes by."""
        return system_time()

    async def warnings(self) -> list[str]:
        """What the operator should know about how this store is set up."""
        return []

    def failure(self) -> Unavailable:
        self.failed_at = self.clock.now()
        metrics.store_errors.inc()
        return Unavailable()
