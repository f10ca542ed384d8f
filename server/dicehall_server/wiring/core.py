"""The floors that every feature stands on: storage and runtime, matches, accounts and seating.

Background work that is started here first runs once the whole process has been built.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from dicehall_engine import GAMES
from dicehall_engine.plugins import chances_of, sizes_of
from dicehall_matchmaking.memory import MemoryQueues
from dicehall_matchmaking.queue import Queues
from dicehall_matchmaking.redis import RedisQueues
from dicehall_server.accounts.conversion import LastingData
from dicehall_server.accounts.database_documents import DatabaseDocuments
from dicehall_server.accounts.database_histories import (
    DatabaseHistories,
    drop_unshared_results,
    record_results,
)
from dicehall_server.accounts.document_histories import DocumentHistories
from dicehall_server.accounts.history import Histories
from dicehall_server.accounts.own_data import OwnData
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.accounts.quotas import Quota
from dicehall_server.accounts.recovery import Recovery
from dicehall_server.accounts.reports import Reports
from dicehall_server.accounts.views import AccountViews
from dicehall_server.matches.archive import Archive
from dicehall_server.matches.downloads import Downloads
from dicehall_server.matches.due_actions import DueActions
from dicehall_server.matches.events import MatchEvents
from dicehall_server.matches.outages import MARK_SECONDS, Outages
from dicehall_server.matches.pondering import Pondering
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.schedule import Schedule
from dicehall_server.matches.timers import SWEEP_SECONDS, Timers
from dicehall_server.matches.unobserved import Unobserved
from dicehall_server.runtime import metrics
from dicehall_server.runtime.analyst import Analyst
from dicehall_server.runtime.clock import HOUR, Clock
from dicehall_server.runtime.limits import Limits
from dicehall_server.runtime.recent import Recent
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.arrivals import Arrivals
from dicehall_server.seating.capacity import Capacity
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.emotes import Emotes
from dicehall_server.seating.leaving import Leaving
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.private_rooms import PrivateRooms
from dicehall_server.seating.public_table import PublicTable
from dicehall_server.seating.queueing import RENEW_SECONDS, Queueing
from dicehall_server.seating.rematch import Rematches
from dicehall_server.seating.roster import Roster
from dicehall_server.seating.seater import Seater
from dicehall_server.seating.sessions import Sessions
from dicehall_server.seating.table_requests import TableRequests
from dicehall_server.seating.unpausing import Unpausing
from dicehall_server.seating.waiting import Waiting, all_queues
from dicehall_server.seating.watching import Watching
from dicehall_server.settings import Settings
from dicehall_server.storage.database import database as databases
from dicehall_server.storage.documents import DocumentStore
from dicehall_server.storage.health import PROBE_SECONDS, Health
from dicehall_server.storage.opening import Storage, open_storage
from dicehall_server.storage.timekeeper import CHECK_SECONDS, Timekeeper

PURGE_SECONDS = 60


class Foundation:
    def __init__(self, settings: Settings, clock: Clock, storage: Storage) -> None:
        store = storage.store
        self.settings, self.clock, self.store, self.database = settings, clock, store, storage.database
        self.tasks, self.analyst, self.recent = Tasks(), Analyst(), Recent()
        self.limits = Limits(settings, clock)
        self.health = Health(store, clock)
        self.tasks.repeat(PROBE_SECONDS, self.health.probe)
        self.tasks.repeat(CHECK_SECONDS, Timekeeper(store, clock).check)
        if self.database:
            self.tasks.repeat(databases.PROBE_SECONDS, self.database.probe)


@asynccontextmanager
async def foundation(settings: Settings, clock: Clock) -> AsyncIterator[Foundation]:
    async with open_storage(settings, clock, LastingData()) as storage:
        storage.store.serve()
        base = Foundation(settings, clock, storage)
        try:
            yield base
        finally:
            await base.tasks.stop()
            base.analyst.stop()


class MatchParts:
    def __init__(self, base: Foundation) -> None:
        settings, store, tasks, clock = base.settings, base.store, base.tasks, base.clock
        for game in GAMES.values():
            # The first answer loads tables and weights, which would otherwise hold up play.
            chances_of(game.start(sizes_of(game).default, {}, 0))
        self.events = MatchEvents()
        self.schedule = Schedule(settings, archiving=base.database is not None)
        self.archive = Archive(base.database, self.schedule.keep, clock) if base.database else None
        if self.archive:
            self.events.ended.subscribe(self.archive.save)
            self.events.leaving_live_store.subscribe(self.archive.save)
            tasks.repeat(PURGE_SECONDS, self.archive.purge)
        rooms = self.rooms = Rooms(store, self.archive, self.schedule, self.events, tasks, clock)
        self.events.ended.subscribe(lambda room: rooms.bookmarks.retire(room.id, room.state))
        self.downloads = Downloads()
        unobserved = Unobserved(settings.max_unobserved, self.schedule.bot_delay)
        # Only the database can sign in a player who has no live seat.
        self.outages = Outages(store, clock, lambda: base.database is not None and not base.database.down)
        pondering = Pondering(base.analyst.bots)
        actions = DueActions(
            self.schedule, base.health, self.outages, unobserved, pondering, self.events, clock
        )

        async def measure() -> None:
            metrics.rooms.set(len(rooms))
            metrics.tasks.set(len(asyncio.all_tasks()))
            metrics.subscriptions.set(store.peers.subscriptions)

        tasks.repeat(SWEEP_SECONDS, Timers(rooms, actions, store, tasks, clock).sweep)
        tasks.repeat(MARK_SECONDS, self.outages.mark)
        tasks.repeat(1, rooms.tidy)
        tasks.repeat(1, measure)


class AccountParts:
    def __init__(self, base: Foundation, matches: MatchParts) -> None:
        settings, store, clock = base.settings, base.store, base.clock
        self.documents = DatabaseDocuments(base.database, clock) if base.database else None
        lasting: DocumentStore = self.documents or store
        profiles = self.profiles = Profiles(lasting, settings, clock)
        histories: Histories
        if base.database and self.documents and matches.archive:
            histories = DatabaseHistories(base.database)
            matches.archive.recorders.append(record_results)
            self.documents.before_deleting.append(drop_unshared_results)
            base.tasks.repeat(PURGE_SECONDS, self.documents.purge)
        else:
            histories = DocumentHistories(store, profiles)
            matches.events.ended.subscribe(histories.record)
        self.histories = histories
        self.views = AccountViews(histories, matches.schedule.keep, clock)
        self.own_data = OwnData(profiles, self.views)
        if isinstance(histories, DocumentHistories):
            self.own_data.forgetting.subscribe(histories.forget)
        self.recovery = Recovery(settings, store, profiles, base.tasks, clock) if settings.mail else None
        if self.recovery:
            self.own_data.forgetting.subscribe(self.recovery.forget)
        self.reports = Reports(lasting)
        self.report_quota = Quota(
            store, "reports", settings.max_address_reports, HOUR, "Many reports have come from your network."
        )


class SeatingParts:
    def __init__(self, base: Foundation, matches: MatchParts, accounts: AccountParts) -> None:
        settings, store, tasks, clock, limits = base.settings, base.store, base.tasks, base.clock, base.limits
        rooms, schedule, profiles, peers = matches.rooms, matches.schedule, accounts.profiles, store.peers
        codes = self.codes = Codes(store, schedule.code_life)
        claims = self.claims = Claims(store, rooms, schedule.claim_life, schedule.keep, clock)
        roster = self.roster = Roster(claims, rooms, profiles, peers, tasks)
        policy = self.policy = Policy()
        seater = self.seater = Seater(claims, roster, profiles, policy, clock)
        capacity = self.capacity = Capacity(rooms, settings.max_rooms)

        queues: Queues = RedisQueues(store.run_script) if store.run_script else MemoryQueues()
        new_table = partial(PublicTable, seater, rooms, settings.turn_seconds)
        waiting = [
            Waiting(wanted, programs, queues, policy, new_table, roster, peers, tasks)
            for wanted in all_queues()
            for programs in (False, True)
        ]
        self.queueing = Queueing(
            waiting,
            claims,
            roster,
            rooms,
            limits,
            capacity,
            policy,
            peers,
            tasks,
            clock,
            settings.fill_seconds,
        )
        rematches = Rematches(rooms, codes, seater, clock)
        self.private_rooms = PrivateRooms(
            rooms,
            codes,
            seater,
            rematches,
            limits,
            capacity,
            clock,
            settings.turn_seconds,
            schedule.room_life,
        )
        self.arrivals = Arrivals(rooms, self.private_rooms, seater, policy)
        self.unpausing = Unpausing(rooms, claims, seater)
        self.leaving = Leaving(rooms, claims, roster, rematches, limits, policy)
        self.table_requests = TableRequests(rooms, policy)
        self.watching = Watching(rooms, self.private_rooms, settings.max_watchers)
        self.emotes = Emotes(rooms, clock)
        self.sessions = Sessions(
            profiles,
            claims,
            roster,
            rooms,
            self.queueing,
            limits,
            policy,
            tasks,
            clock,
            schedule.lobby,
            settings.steer == "on",
        )

        matches.events.rematch_agreed.subscribe(rematches.complete)
        matches.events.rematch_made.subscribe(roster.follow_rematch)
        matches.events.still_wanted.subscribe(self.private_rooms.renew_code)
        profiles.signed_out.subscribe(roster.tokens_changed)
        profiles.signed_out.subscribe(self.sessions.forget_tokens)
        accounts.own_data.forgetting.subscribe(self.leaving.unseat)
        tasks.repeat(RENEW_SECONDS, self.queueing.renew)
