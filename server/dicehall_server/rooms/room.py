"""A process's copy of one match's log. Nothing reaches the audience before the store has it.

Commands are judged one at a time against the story. No process owns a match: the loser of a race
to append reads what it missed and judges its command again.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec import Struct

from dicehall_engine import Refusal
from dicehall_server.clock import now_ms
from dicehall_server.rooms import records
from dicehall_server.rooms.audience import Audience
from dicehall_server.rooms.bookmarks import BOOKMARK_EVERY, Bookmarks
from dicehall_server.rooms.records import Entry
from dicehall_server.rooms.schedule import Schedule, listing
from dicehall_server.rooms.story import REPLAY_SLICE, Events, Story, advance, replay
from dicehall_server.storage.store import ID_LENGTH, Append, Outcome, Store, Unavailable
from dicehall_server.tasks import Tasks

log = logging.getLogger(__name__)

Judge = Callable[[Story, int], Entry | None]
"""From the story and the time: what to append, None if nothing, or a Refusal. May be asked again."""
Done = Callable[[Refusal | bool], None]
"""Gets the refusal, or whether anything was appended."""


class _Job(Struct):
    judge: Judge
    done: Done
    informed: bool
    """The story is as new as the job, so that a refusal can be trusted."""


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    schedule: Schedule
    tasks: Tasks
    bookmarks: Bookmarks
    changed: Callable[["Room", Story], None]
    """Called with the room and its previous story."""


class Room:
    def __init__(self, id: str, services: Services, unread: bool) -> None:
        self.id = id
        self.story = Story()
        self.audience = Audience(id, services.store.peers)
        self.due: int | None = None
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
        """Returns once the story has all that was stored before the call."""
        await self.ask(lambda story, now: None)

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
        self._append(self.story, b"", self.due, lambda outcome: None)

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
            now = now_ms()
            entry = job.judge(self.story, now)
            if entry is not None:
                id = records.new_id()
                story, events = advance(self.story, id, now, entry)
                due = self._services.schedule.due(story)
                self._append(
                    story, records.pack(id, now, entry), due, partial(self._answered, story, events, due)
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

    def _append(self, story: Story, record: bytes, due: int | None, done: Callable[[Outcome], None]) -> None:
        services = self._services
        at = services.schedule.expiry(story, now_ms()) if due is None else due
        change = listing(self.id, self.story, story)
        services.store.append(Append(self.id, self.story.head, record, at, due is None, change, done))

    def _answered(self, story: Story, events: Events | None, due: int | None, outcome: Outcome) -> None:
        if outcome is Outcome.UNKNOWN:
            self._fail()
            return
        if outcome is Outcome.CONFLICT:
            self._busy, self.stale = False, True
        else:
            job = self._jobs.pop(0)
            self._show(story, events, due, own=True)
            if story.length % BOOKMARK_EVERY == 0 and story.status == "playing":
                self._services.tasks.spawn(self._services.bookmarks.save(self.id, story))
            self._busy = False
            job.done(True)
        self._work()

    def _show(self, story: Story, events: Events | None, due: int | None, own: bool = False) -> None:
        before, self.story, self.due, self.wrote_last = self.story, story, due, own
        self.idle_ticks = 0
        # The record is stored whatever happens here, and other rooms wait in the same batch.
        try:
            self.audience.show(story, events)
            self._services.changed(self, before)
        except Exception:
            log.exception("Could not show an update")

    def _accept(self, record: bytes) -> None:
        story, events = advance(self.story, *records.unpack(record))
        self._show(story, events, self._services.schedule.due(story))

    def _take(self, news: bytes) -> None:
        head = self.story.head
        if head and news.startswith(head):
            try:
                self._accept(news[ID_LENGTH:])
            except Refusal:
                self.stale = True
        elif news[ID_LENGTH : 2 * ID_LENGTH] != head:
            self.stale = True

    async def _read(self, waiting: list[_Job]) -> None:
        try:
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
        store = self._services.store
        story = self.story if self.story.length else await self._services.bookmarks.load(self.id)
        missed = await store.read(self.id, max(story.length - 1, 0))
        if story.length and missed and missed[0].startswith(story.head):
            del missed[0]
            if story is self.story and len(missed) <= REPLAY_SLICE:
                for record in missed:
                    self._accept(record)
                return
        elif story.length:
            # The store went backwards, or the match has expired. What it holds now is the truth.
            story, missed = Story(), await store.read(self.id)
        story = await replay(story, missed)
        self._show(story, None, self._services.schedule.due(story))

    def _fail(self) -> None:
        """A write may have landed all the same, so the next use starts with a read."""
        jobs, self._jobs = self._jobs, []
        self._news.clear()
        self._busy, self.stale = False, True
        for job in jobs:
            job.done(Unavailable())
