"""Sets up the servers and the mix, injects the faults, and gathers what the checkers need."""

import asyncio
import contextlib
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from dicehall_server.storage.embedded.layout import live_path
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.live.sqlite.file import SQL
from tests.faults import suite
from tests.faults.alterations import endure
from tests.faults.archive_checker import Archived, check_archive, read_database
from tests.faults.checker import check, embedded_logs, stored_logs
from tests.faults.crowd import Ledger
from tests.faults.endurance.kills import AimedFaults
from tests.faults.endurance.mix import ENTRANTS, Mix
from tests.faults.room_checker import check_rooms
from tests.faults.tournament_checker import check_tournament
from tests.faults.tournaments import Season
from tests.faults.web import web_client
from tests.harness import PostgresServer, RedisServer, Server, until

FLAGS = (*suite.FLAGS, "--steer", "on")


@dataclass
class Evidence:
    ledger: Ledger
    logs: dict
    archived: Archived
    tournaments: list
    kills: Counter

    def verdict(self):
        verdict = check(self.ledger, self.logs)
        check_archive(verdict, self.logs, self.archived)
        check_rooms(verdict, self.logs, self.archived)
        for shown in self.tournaments:
            check_tournament(verdict, shown, self.logs)
        verdict.counts.update(self.kills)
        return verdict


class Shared:
    """Three processes on Redis and PostgreSQL, behind nginx."""

    def __init__(self, stack):
        self.redis, self.postgres = stack.enter_context(RedisServer()), stack.enter_context(PostgresServer())
        self.store, self.database = stack.enter_context(self.redis.client()), self.postgres.new_database()
        self.traps = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.servers, self.front = stack.enter_context(
            suite.fleet(self.redis.url, partial(endure, self.traps), self.database, FLAGS)
        )

    anything_due, logs = staticmethod(suite.anything_due), staticmethod(stored_logs)


class Embedded:
    """One process on its own files."""

    redis = postgres = traps = None

    def __init__(self, stack):
        self.front = stack.enter_context(Server(*FLAGS, alteration=endure))
        self.servers = [self.front]
        self.store = self.database = Path(self.front.store)

    @staticmethod
    def anything_due(store):
        with export.reading(live_path(store)) as file:
            return file.execute(SQL["count_open"]).fetchone()[0]

    logs = staticmethod(embedded_logs)


async def run(seed, site_kind, faults_wanted, think_seconds, gap_seconds, enough=lambda ledger: True):
    """After the faults, play goes on at full speed until the ledger holds `enough`."""
    luck = Random(seed)
    with contextlib.ExitStack() as stack:
        site = site_kind(stack)
        async with web_client(site.front.url) as web:
            mix = Mix(site.front.ws_url, web, think_seconds, seed)
            season = Season(site.front, ENTRANTS, think_seconds, seed, mix.ledger)
            clients = mix.clients + season.crowd.clients
            for client in luck.sample(clients, len(clients) // 2):
                client.steers = True
            faults = AimedFaults(site.servers, site.redis, mix, luck, site.postgres, site.traps, clients)
            async with mix.playing(), season.held():
                for kind in faults_wanted:
                    await asyncio.sleep(luck.uniform(0, 2 * gap_seconds))
                    await faults.inject(kind)
                mix.think_seconds = season.crowd.think_seconds = 0
                await until(lambda: enough(mix.ledger), suite.FINISH_SECONDS)
                mix.wants_more = False
                await season.finish()
                await suite.wind_down(mix, site.store, site.anything_due)
        logs, archived = dict(site.logs(site.store)), read_database(site.database)
        return Evidence(mix.ledger, logs, archived, season.shown, faults.counts)
