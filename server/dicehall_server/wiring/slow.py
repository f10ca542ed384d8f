"""For a hall with few people: turn-a-day matches, which need a database, and the count of who is here."""

from dicehall_server.api.online import OnlineRoute
from dicehall_server.api.routing import Api
from dicehall_server.api.slow import SlowRoutes
from dicehall_server.slow.holdings import Holdings
from dicehall_server.slow.matches import SlowMatches
from dicehall_server.slow.news import News
from dicehall_server.slow.offers import Offers
from dicehall_server.sockets.handlers import Handlers
from dicehall_server.sockets.slow import slow_handlers
from dicehall_server.storage.database.database import no_database
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts, SeatingParts
from dicehall_server.wiring.notifications import NotificationParts


class SlowParts:
    """`matches` is None without a database."""

    def __init__(
        self,
        base: Foundation,
        matches: MatchParts,
        accounts: AccountParts,
        seating: SeatingParts,
        notifications: NotificationParts,
        api: Api,
        handlers: Handlers,
    ) -> None:
        api.serve(OnlineRoute(notifications.online))
        self.matches: SlowMatches | None = None
        if base.database:
            holdings = Holdings(seating.claims.aside, seating.seater, seating.policy, matches.outages)
            offers = Offers(base.database, matches.rooms, seating.policy, base.tasks, base.clock)
            self.matches = SlowMatches(
                matches.rooms,
                seating.codes,
                seating.seater,
                seating.policy,
                holdings,
                offers,
                base.limits,
                seating.capacity,
            )
            api.serve(SlowRoutes(holdings, offers, base.clock))
            accounts.own_data.sections["slow_matches"] = holdings.of
            news = News(notifications.notifier, holdings)
            matches.events.slow_turn_began.subscribe(news.turn_began)
            matches.events.seating_changed.subscribe(news.seating_changed)
            matches.events.seating_changed.subscribe(offers.review)
        else:
            api.refuse(SlowRoutes, no_database)
        handlers |= slow_handlers(handlers, seating.private_rooms, self.matches)
