"""Every use case that staff have, built alike for the console's routes and for `dicehall admin`."""

from dicehall_server.moderation.audit import Audit
from dicehall_server.moderation.errands import RunErrand
from dicehall_server.moderation.match_search import MatchSearch
from dicehall_server.moderation.name_filter import NameFilter
from dicehall_server.moderation.overview import Overview
from dicehall_server.moderation.players import Players
from dicehall_server.moderation.reports import PlayerReports
from dicehall_server.moderation.sanctions import Sanctions
from dicehall_server.moderation.staff import Staff
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database


class Office:
    def __init__(
        self, database: Database, audit: Audit, names: NameFilter, run: RunErrand, clock: Clock
    ) -> None:
        self.database, self.audit, self.clock = database, audit, clock
        self.staff = Staff(database, audit, clock)
        self.players = Players(database, names, clock)
        self.sanctions = Sanctions(database, audit, clock)
        self.reports = PlayerReports(database, audit, clock)
        self.matches = MatchSearch(database, run)
        self.overview = Overview(database, clock)
