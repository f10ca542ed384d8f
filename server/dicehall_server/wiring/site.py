"""The site. What flags set needs no database; what staff set does."""

from dicehall_server.api.routing import Api
from dicehall_server.api.site_modes import ConnectionRoute, SitePageRoutes, SiteStaffRoutes
from dicehall_server.moderation.audit import Entry
from dicehall_server.moderation.office import Office
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.site.invitations import Entrance, Invitations, not_invited
from dicehall_server.site.modes import Modes
from dicehall_server.site.notices import Noticeboard, StaffNotices
from dicehall_server.site.pages import read_pages
from dicehall_server.sockets.gate import Gate
from dicehall_server.storage.database.database import no_database
from dicehall_server.wire import replies
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts, SeatingParts

LOOK_SECONDS = 0.5


async def open_site(
    base: Foundation,
    matches: MatchParts,
    accounts: AccountParts,
    seating: SeatingParts,
    office: Office | None,
    api: Api,
    gate: Gate,
) -> Noticeboard:
    """Raises CannotOpen."""
    settings, clock, invite_only = base.settings, base.clock, base.settings.invite_only == "on"
    if invite_only and not (office or settings.invite_code):
        raise CannotOpen("--invite-only needs an --invite-code, or a database to keep invitations in.")
    notices = StaffNotices(office.database, office.audit, clock) if office else None
    invitations = Invitations(office.database, office.audit, clock) if office else None
    noticeboard = Noticeboard(settings, notices, clock)
    modes = Modes(noticeboard, settings.public_matches == "on", seating.queueing)

    async def hear(entry: Entry) -> None:
        if entry.action.endswith(("_announcement", "_maintenance")):
            await noticeboard.reread()

    async def turn_away() -> None:
        raise not_invited()

    def tell_players() -> None:
        gate.tell_everyone(replies.Changed("site"))
        waiting = [each.player for each in gate.connections if each.player and each.player.wait]
        base.tasks.spawn(modes.end_tickets(waiting))

    entrance = Entrance(settings.invite_code, invitations, accounts.profiles, base.limits)
    routes = SitePageRoutes(settings, read_pages(settings), noticeboard, entrance)
    api.serve(routes)
    api.serve(ConnectionRoute(base.limits, clock))
    api.screening.subscribe(routes.screen)
    if office and notices and invitations:
        api.serve(SiteStaffRoutes(notices, invitations, noticeboard, invite_only, clock))
        office.audit.heard.subscribe(hear)
    else:
        api.refuse(SiteStaffRoutes, no_database)
    if invite_only:
        accounts.profiles.uninvited.subscribe(turn_away)
    matches.events.vetoes.append(modes.vet)
    seating.policy.queueing.subscribe(modes.check_ticket)
    seating.policy.offering.subscribe(modes.check_ticket)
    noticeboard.changed.subscribe(tell_players)
    base.tasks.repeat(LOOK_SECONDS, noticeboard.look)
    try:
        await noticeboard.reread()
    except Unavailable:
        raise CannotOpen("The database failed while the site's notices were being read.") from None
    return noticeboard
