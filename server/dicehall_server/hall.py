"""Everything that one server process is made of, wired together."""

import asyncio
from functools import partial

from dicehall_engine import GAMES
from dicehall_engine.plugins import chances_of, sizes_of
from dicehall_matchmaking.memory import MemoryQueues
from dicehall_matchmaking.queue import Queues
from dicehall_matchmaking.redis import RedisQueues
from dicehall_server.accounts.history import record_result
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.accounts.quotas import HOUR, Quota
from dicehall_server.accounts.recovery import Recovery
from dicehall_server.accounts.reports import Reports
from dicehall_server.matches.due_actions import DueActions
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.schedule import Schedule
from dicehall_server.matches.timers import SWEEP_SECONDS, Timers
from dicehall_server.runtime import metrics
from dicehall_server.runtime.analyst import Analyst
from dicehall_server.runtime.limits import Limits
from dicehall_server.runtime.recent import Recent
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.codes import Codes
from dicehall_server.seating.private_rooms import PrivateRooms
from dicehall_server.seating.public_table import Usher
from dicehall_server.seating.queueing import RENEW_SECONDS, Queueing
from dicehall_server.seating.rematch import Rematches
from dicehall_server.seating.roster import Roster
from dicehall_server.settings import Settings
from dicehall_server.sockets.gate import Gate
from dicehall_server.storage.health import PROBE_SECONDS, Health
from dicehall_server.storage.live.store import Store
from dicehall_server.wire import replies


class Hall:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        tasks = self.tasks = Tasks()
        peers = store.peers
        self.limits = Limits(settings)
        self.gate = Gate(self)
        self.health = Health(store, self._announce_outage)
        self.analyst = Analyst()
        self.recent = Recent()
        profiles = self.profiles = Profiles(store, settings)
        self.recovery = Recovery(settings, store, profiles, tasks) if settings.mail else None
        self.reports = Reports(store)
        self.report_quota = Quota(
            store, "reports", settings.max_address_reports, HOUR, "Many reports have come from your network."
        )

        self.schedule = Schedule(settings)
        rooms = self.rooms = Rooms(store, self.schedule, tasks)
        codes = Codes(store, self.schedule.code_life)
        claims = self.claims = Claims(store, rooms, self.schedule.claim_life, self.schedule.keep)
        roster = self.roster = Roster(claims, rooms, profiles, peers, tasks)
        self.lobby = PrivateRooms(rooms, codes, claims, roster, profiles, self.limits)
        usher = Usher(rooms, claims, roster, profiles, settings.turn_seconds)
        queues: Queues = RedisQueues(store.run_script) if store.run_script else MemoryQueues()
        self.queueing = Queueing(queues, usher, peers, tasks, settings.fill_seconds)

        rematches = self.rematches = Rematches(rooms, codes, claims, roster, profiles)
        settle = partial(record_result, profiles)
        actions = DueActions(self.schedule, self.health, settle, rematches.complete, self.lobby.renew_code)
        self._timers = Timers(rooms, actions, store, tasks)

    def start(self) -> None:
        for game in GAMES.values():
            # The first answer loads tables and weights, which would otherwise hold up play.
            chances_of(game.start(sizes_of(game).default, {}, 0))
        self.tasks.repeat(PROBE_SECONDS, self.health.probe)
        self.tasks.repeat(SWEEP_SECONDS, self._timers.sweep)
        self.tasks.repeat(RENEW_SECONDS, self.queueing.renew)
        self.tasks.repeat(1, self.rooms.tidy)
        self.tasks.repeat(1, self._measure)

    async def stop(self) -> None:
        await self.tasks.stop()
        self.analyst.stop()
        await self.store.close()

    async def _measure(self) -> None:
        metrics.rooms.set(len(self.rooms))
        metrics.tasks.set(len(asyncio.all_tasks()))
        metrics.subscriptions.set(self.store.peers.subscriptions)

    def _announce_outage(self, active: bool) -> None:
        async def tell_everyone() -> None:
            message = replies.encode(replies.Outage(active))
            for count, connection in enumerate(list(self.gate.connections), 1):
                if connection.player:
                    connection.link.send(message)
                if count % 100 == 0:
                    await asyncio.sleep(0)

        self.tasks.spawn(tell_everyone())
