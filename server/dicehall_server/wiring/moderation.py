"""Moderation: the name filter always, and the rest where there is a database."""

from functools import partial

from dicehall_server.accounts.quotas import Quota
from dicehall_server.api.routing import Api, Endpoint
from dicehall_server.api.safety import SafetyRoutes, StandingRoute
from dicehall_server.api.staff import StaffRoutes
from dicehall_server.moderation.audit import FOLLOW_SECONDS, Audit, forget_details
from dicehall_server.moderation.blocks import Blocks
from dicehall_server.moderation.enforcement import Enforcement
from dicehall_server.moderation.errands import SERVE_SECONDS, Errands
from dicehall_server.moderation.live_matches import LiveMatches
from dicehall_server.moderation.name_filter import NameFilter, name_filter
from dicehall_server.moderation.office import Office
from dicehall_server.moderation.overview import SAMPLE_SECONDS
from dicehall_server.moderation.sampling import Sampling
from dicehall_server.moderation.walkouts import Walkouts
from dicehall_server.runtime.clock import DAY, HOUR
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.storage.database.database import Database, no_database
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts, SeatingParts

PURGE_SECONDS = 600
REPORTS_A_DAY = 20
OPEN_TO_THE_SUSPENDED = ("/api/me/sign-out", "/api/me/sign-out-others", "/api/reports")
"""Beside reading and deleting. A problem report is their way to appeal."""


class ModerationParts:
    """`office` and `blocks` are None without a database."""

    def __init__(
        self, base: Foundation, matches: MatchParts, accounts: AccountParts, seating: SeatingParts, api: Api
    ) -> None:
        self._base, self._matches, self._accounts, self._seating = base, matches, accounts, seating
        self.names: NameFilter = name_filter(base.settings)
        self.office: Office | None = None
        self.blocks: Blocks | None = None
        self._enforcement: Enforcement | None = None
        seating.policy.public_name = self.names.shown
        if base.database:
            self.office = self._staff(base.database, api)
            self.blocks = self._safety(base.database, self.office, api)
            self._enforcement = self._enforce(base.database, self.office.audit, api)
        else:
            api.refuse(StaffRoutes, no_database)
            api.refuse(SafetyRoutes, no_database)
        api.serve(StandingRoute(self.names, self.office.players if self.office else None))

    async def start(self) -> None:
        """Before the first socket, so that no suspended player slips in. Raises CannotOpen."""
        if self.office and self._enforcement:
            try:
                await self.office.audit.skip_past()
                await self._enforcement.start()
            except Unavailable:
                raise CannotOpen("The database failed while suspensions were being read.") from None
            self._base.tasks.repeat(FOLLOW_SECONDS, self.office.audit.follow)

    def _staff(self, database: Database, api: Api) -> Office:
        base, seating, clock = self._base, self._seating, self._base.clock
        audit, errands = Audit(database, clock), Errands(database, clock)
        live = LiveMatches(base.store, self._matches.rooms, seating.claims, seating.codes, database, audit)
        office = Office(database, audit, self.names, live.run, clock)
        sampling = Sampling(database, base.store, seating.roster, seating.queueing, clock)
        api.is_staff = office.staff.includes
        api.serve(StaffRoutes(office, sampling))
        self._accounts.profiles.renaming.subscribe(office.sanctions.check_choice)
        assert self._accounts.documents
        self._accounts.documents.before_deleting.append(forget_details)
        base.tasks.repeat(SERVE_SECONDS, partial(errands.serve, live.run))
        base.tasks.repeat(SAMPLE_SECONDS, sampling.sample)
        for purge in (audit.purge, errands.purge, sampling.purge, office.reports.purge):
            base.tasks.repeat(PURGE_SECONDS, purge)
        return office

    def _safety(self, database: Database, office: Office, api: Api) -> Blocks:
        base, policy = self._base, self._seating.policy
        blocks = Blocks(database, self.names, base.clock)
        walkouts = Walkouts(database, base.health, base.store.peers, base.clock)
        policy.kept_apart = blocks.among
        policy.joining.subscribe(blocks.check_company)
        policy.queueing.subscribe(walkouts.check)
        policy.left.subscribe(walkouts.note)
        base.tasks.repeat(PURGE_SECONDS, walkouts.purge)
        most = base.settings.max_address_reports * 5
        by_player = Quota(
            base.store, "player_reports", REPORTS_A_DAY, DAY, "You have made many reports today."
        )
        by_address = Quota(
            base.store, "address_player_reports", most, HOUR, "Many reports have come from your network."
        )
        api.serve(SafetyRoutes(blocks, office.reports, self._matches.rooms, by_player, by_address))
        self._accounts.own_data.sections |= {
            "blocks": blocks.of,
            "reports_made": office.reports.made_by,
            "walkouts": walkouts.of,
            "sanctions": office.audit.about,
        }
        return blocks

    def _enforce(self, database: Database, audit: Audit, api: Api) -> Enforcement:
        base, seating = self._base, self._seating
        enforcement = Enforcement(database, seating.roster, seating.leaving, base.tasks, base.clock)

        async def check_request(player: str, endpoint: Endpoint) -> None:
            if endpoint.method not in ("GET", "DELETE") and endpoint.path not in OPEN_TO_THE_SUSPENDED:
                await enforcement.check(player)

        audit.heard.subscribe(enforcement.hear)
        api.acting.subscribe(check_request)
        seating.policy.arriving.subscribe(enforcement.check)
        seating.policy.barred = enforcement.suspended
        return enforcement
