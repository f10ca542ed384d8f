"""The two ways in: HTTP routes and sockets."""

from dicehall_server.api.account import AccountRoutes
from dicehall_server.api.analysis import AnalysisRoutes
from dicehall_server.api.description.serving import DescriptionRoutes
from dicehall_server.api.matches import MatchRoutes
from dicehall_server.api.operations import Operations
from dicehall_server.api.recovery import MailRoutes, UnlinkRoute, mail_off
from dicehall_server.api.reports import ReportRoutes
from dicehall_server.api.routing import Api
from dicehall_server.api.site import SiteRoutes
from dicehall_server.sockets.connection import Services
from dicehall_server.sockets.gate import Gate
from dicehall_server.sockets.handlers import Handlers, seating_handlers
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts, SeatingParts


def build_api(base: Foundation, matches: MatchParts, accounts: AccountParts, seating: SeatingParts) -> Api:
    settings, store, recent = base.settings, base.store, base.recent
    profiles, views, recovery = accounts.profiles, accounts.views, accounts.recovery
    api = Api(settings, base.limits, profiles)
    api.routes += Operations(store, base.database, base.health, recent).routes
    api.serve(SiteRoutes(settings, base.database is not None, seating.queueing, recent, store.peers.shared))
    api.serve(DescriptionRoutes(settings.public_url, recent))
    api.serve(MatchRoutes(store, matches.rooms, matches.downloads, recent))
    api.serve(AnalysisRoutes(matches.rooms, matches.downloads, base.analyst, recent))
    api.serve(AccountRoutes(profiles, views, accounts.own_data, base.clock))
    api.serve(ReportRoutes(accounts.reports, accounts.report_quota, base.clock))
    api.serve(UnlinkRoute(recovery, profiles, views))
    if recovery:
        api.serve(MailRoutes(recovery, profiles, views, settings.mail_code_seconds))
    else:
        api.refuse(MailRoutes, mail_off)
    return api


def build_handlers(seating: SeatingParts) -> Handlers:
    return seating_handlers(
        seating.queueing,
        seating.private_rooms,
        seating.arrivals,
        seating.table_requests,
        seating.unpausing,
        seating.watching,
        seating.leaving,
        seating.emotes,
    )


def build_gate(base: Foundation, seating: SeatingParts, handlers: Handlers) -> Gate:
    gate = Gate(Services(base.settings, base.clock, base.tasks, seating.sessions, handlers), base.limits)
    base.health.changed.subscribe(gate.announce_outage)
    return gate
