"""A process's copy of one match's log. Nothing reaches the audience before the store has it.

Commands are judged one at a time against the state. No process owns a match: the loser of a race
to append reads what it missed and judges its command again.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from msgspec import Struct

from dicehall_engine import Refusal
from dicehall_server.matches import records
from dicehall_server.matches.audience import Audience
from dicehall_server.matches.bookmarks import BOOKMARK_EVERY, Bookmarks
from dicehall_server.matches.presence import Presence
from dicehall_server.matches.records import Entry
from dicehall_server.matches.schedule import LAST_WORDS, Schedule, listing
from dicehall_server.matches.state import REPLAY_SLICE, Events, MatchState, advance, replay
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.store import ID_LENGTH, Append, Outcome, Store

log = logging.getLogger(__name__)

Judge = Callable[[MatchState, int], Entry | None]
"""From the state and the time: what to append, None if nothing, or a Refusal. May be asked again."""
Done = Callable[[Refusal | bool], None]
"""Gets the refusal, or whether anything was appended."""


class _Job(Struct):
    judge: Judge
    done: Done
    informed: bool
    """The state is as new as the job, so that a refusal can be trusted."""


class ArchivedLogs(Protocol):
    async def read(self, match: str, start: int = 0) -> list[bytes]: ...


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    archive: ArchivedLogs | None
    clock: Clock
    schedule: Schedule
    tasks: Tasks
    bookmarks: Bookmarks
    changed: Callable[["Room", MatchState], None]
    """Called with the room and its previous state."""
    vetoes: list[Callable[[MatchState, MatchState], None]]


class Room:
    def __init__(self, id: str, services: Services, unread: bool) -> None:
        self.id = id
        self.state = MatchState()
        self.audience = Audience(id, Presence(id, services.store.peers, services.clock))
        self.due: int | None = None
        self._archived = False
        """The log has left the live store, and must be put back before it can grow."""
        self.wrote_last = False
        self.stale = unread
        self.idle_ticks = 0
        self._services = services
        self._alone = not services.store.peers.shared
        self._jobs: list[_Job] = []
        self._news: list[bytes] = []
        self._busy = False

    @property
    def busy(self) -> bool:
        return self._busy

    def submit(self, judge: Judge, done: Done) -> None:
        """Takes a callback, so that a roll costs no task."""
        self.idle_ticks = 0
        self._jobs.append(_Job(judge, done, self._alone))
        self._work()

    async def ask(self, judge: Judge) -> bool:
        """Whether anything was appended; or raises the refusal."""
        answer: asyncio.Future[Refusal | bool] = asyncio.get_running_loop().create_future()
        self.submit(judge, lambda result: None if answer.cancelled() else answer.set_result(result))
        result = await answer
        if isinstance(result, Refusal):
            raise result
        return result

    async def refresh(self) -> None:
        """Returns once the state has all that was stored before the call."""
        await self.ask(lambda state, now: None)

    def doubt(self) -> None:
        """The log may have changed unheard."""
        self.stale = True
        self._work()

    def hear(self, news: bytes) -> None:
        """Another process appended: `news` is the id before its record, and the record."""
        self._news.append(news)
        self._work()

    def refile(self) -> None:
        """Put the stored due time right, unless the log has moved on."""
        if not self._archived:
            self._append(self.state, b"", self.due, lambda outcome: None)

    async def records(self, start: int = 0) -> list[bytes]:
        """The log as it is stored now, live or archived."""
        return (await self._records(start))[0]

    async def drop_log(self, archived: MatchState) -> None:
        """Delete the live log, unless it has grown beyond what is in the archive."""
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()

        def done(outcome: Outcome) -> None:
            if not answer.cancelled():
                answer.set_result(outcome)

        self._services.store.append(Append(self.id, archived.head, b"", 0, True, None, done))
        if await answer is not Outcome.STORED:
            self.stale = True
            await self.refresh()
        elif self.state is archived:
            self._archived, self.due = True, None

    def _work(self) -> None:
        while not self._busy:
            if self._news:
                self._take(self._news.pop(0))
            elif self.stale:
                self._busy, self.stale = True, False
                self._services.tasks.spawn(self._read(self._jobs.copy()))
            elif self._jobs:
                self._judge(self._jobs[0])
            else:
                return

    def _judge(self, job: _Job) -> None:
        result: Refusal | bool = False
        try:
            now = self._services.clock.now()
            entry = job.judge(self.state, now)
            if entry is not None and self._archived:
                self._busy = True
                self._services.tasks.spawn(self._read([], restore=True))
                return
            if entry is not None:
                id = records.new_id()
                state, events = advance(self.state, id, now, entry)
                if self.state.status != "playing":
                    for veto in self._services.vetoes:
                        veto(self.state, state)
                due = self._services.schedule.due(state)
                self._append(
                    state, records.pack(id, now, entry), due, partial(self._answered, state, events, due)
                )
                self._busy = True
                return
        except Refusal as refusal:
            result = refusal
        except Exception:
            log.exception("Could not judge a command")
            result = Unavailable()
        if job.informed:
            del self._jobs[0]
            job.done(result)
        else:
            self.stale = True

    def _append(
        self, state: MatchState, record: bytes, due: int | None, done: Callable[[Outcome], None]
    ) -> None:
        services = self._services
        at = services.schedule.expiry(state, self._services.clock.now()) if due is None else due
        change = listing(self.id, self.state, state)
        services.store.append(Append(self.id, self.state.head, record, at, due is None, change, done))

    def _answered(self, state: MatchState, events: Events | None, due: int | None, outcome: Outcome) -> None:
        if outcome is Outcome.UNKNOWN:
            self._fail()
            return
        if outcome is Outcome.CONFLICT:
            self._busy, self.stale = False, True
        else:
            job = self._jobs.pop(0)
            self._show(state, events, due, own=True)
            if state.length % BOOKMARK_EVERY == 0 and state.status == "playing":
                self._services.tasks.spawn(self._services.bookmarks.save(self.id, state))
            self._busy = False
            job.done(True)
        self._work()

    def _show(self, state: MatchState, events: Events | None, due: int | None, own: bool = False) -> None:
        before, self.state, self.due, self.wrote_last = self.state, state, due, own
        self.idle_ticks = 0
        # The record is stored whatever happens here, and other rooms wait in the same batch.
        try:
            self.audience.show(state, events)
            self._services.changed(self, before)
        except Exception:
            log.exception("Could not show an update")

    def _accept(self, record: bytes) -> None:
        state, events = advance(self.state, *records.unpack(record))
        self._show(state, events, self._due(state))

    def _due(self, state: MatchState) -> int | None:
        return None if self._archived else self._services.schedule.due(state)

    def _take(self, news: bytes) -> None:
        head = self.state.head
        if head and news.startswith(head):
            self._archived = False
            try:
                self._accept(news[ID_LENGTH:])
            except Refusal:
                self.stale = True
        elif news[ID_LENGTH : 2 * ID_LENGTH] != head:
            self.stale = True

    async def _read(self, waiting: list[_Job], restore: bool = False) -> None:
        try:
            if restore and (whole := await self.records()):
                soon = self._services.clock.now() + LAST_WORDS
                await self._services.store.restore(self.id, whole, soon)
            await self._catch_up()
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("Could not read the log of a match")
            self._fail()
            return
        for job in waiting:
            job.informed = True
        self._busy = False
        self._work()

    async def _catch_up(self) -> None:
        state = self.state if self.state.length else await self._services.bookmarks.load(self.id)
        missed, self._archived = await self._records(max(state.length - 1, 0))
        if state.length and missed and missed[0].startswith(state.head):
            del missed[0]
            if state is self.state and len(missed) <= REPLAY_SLICE:
                for record in missed:
                    self._accept(record)
                self.due = self._due(self.state)
                return
        elif state.length:
            # The store went backwards, or the match has expired. What it holds now is the truth.
            state = MatchState()
            missed, self._archived = await self._records(0)
        try:
            state = await replay(state, missed)
        except Exception:
            if state is self.state or not state.length:
                raise
            log.warning("A bookmark does not fit the records after it, so its log is replayed")
            state = await replay(MatchState(), await self.records(0))
        self._show(state, None, self._due(state))

    async def _records(self, start: int) -> tuple[list[bytes], bool]:
        """From a position on, and whether they came from the archive. Play never waits for that."""
        archive, live = self._services.archive, await self._services.store.read(self.id, start)
        if live or archive is None or (start and not self.state.over):
            return live, False
        archived = await archive.read(self.id, start)
        return archived, bool(archived)

    def _fail(self) -> None:
        """A write may have landed all the same, so the next use starts with a read."""
        jobs, self._jobs = self._jobs, []
        self._news.clear()
        self._busy, self.stale = False, True
        for job in jobs:
            job.done(Unavailable())
