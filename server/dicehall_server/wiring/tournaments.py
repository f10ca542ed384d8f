"""Tournaments."""

from functools import partial

from dicehall_server.api.routing import Api
from dicehall_server.api.tournaments import TournamentListRoutes, TournamentRoutes
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.lengths import Lengths
from dicehall_server.matches.room import Room
from dicehall_server.notifications.kinds import TOURNAMENT
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.seating.roster import Player
from dicehall_server.site.notices import Noticeboard
from dicehall_server.sockets.handlers import Handlers
from dicehall_server.storage.database.database import no_database
from dicehall_server.tournaments.best_play import BestPlay
from dicehall_server.tournaments.books import Books
from dicehall_server.tournaments.director import Director
from dicehall_server.tournaments.entries import Entries
from dicehall_server.tournaments.organising import Organising
from dicehall_server.tournaments.planning import Planning
from dicehall_server.tournaments.recurring import Recurrence, Recurring, recurrence
from dicehall_server.tournaments.register import Register
from dicehall_server.tournaments.scoring import score_tables
from dicehall_server.tournaments.tracking import Tracking
from dicehall_server.tournaments.visits import Visit, Visits
from dicehall_server.wire import requests
from dicehall_server.wiring.core import AccountParts, Foundation, MatchParts, SeatingParts
from dicehall_server.wiring.notifications import NotificationParts
from dicehall_server.wiring.skill import SkillParts

PURGE_SECONDS = 3600
GAP_SECONDS = 0.02
"""Between the director's looks, however often it is woken."""
LIST_SECONDS = 2


def add_tournaments(
    base: Foundation,
    matches: MatchParts,
    accounts: AccountParts,
    seating: SeatingParts,
    notifications: NotificationParts,
    skill: SkillParts,
    noticeboard: Noticeboard,
    api: Api,
    handlers: Handlers,
) -> None:
    """Raises CannotOpen."""
    database, settings, clock, tasks, peers = (
        base.database,
        base.settings,
        base.clock,
        base.tasks,
        base.store.peers,
    )
    recurrences = [_recurrence(text) for text in settings.tournament]
    if not (database and matches.archive and accounts.documents and skill.scorer):
        if recurrences:
            raise CannotOpen("--tournament needs a database to keep tournaments in.")
        api.refuse(TournamentListRoutes, no_database)
        api.refuse(TournamentRoutes, no_database)
        handlers[requests.Track] = _refuse
        return

    rooms, notifier, public_name = matches.rooms, notifications.notifier, seating.policy.public_name
    planning = Planning(Lengths(base.analyst.quick, base.recent), settings.turn_seconds)
    visits = Visits(
        rooms, seating.seater, seating.claims, seating.roster, notifications.online, public_name, clock
    )
    director = Director(database, visits, noticeboard.maintenance, base.health, peers, tasks, clock)
    books = Books(database, public_name, base.limits)
    tracking = Tracking(books, peers, tasks)
    best_play = BestPlay(database, skill.scorer.losses, tasks, clock)
    register = Register(database, matches.schedule.room_life, clock)
    recurring = Recurring(recurrences, database, planning, clock)
    organising = Organising(
        database, planning, director, noticeboard.maintenance, base.limits, seating.capacity, clock
    )
    entries = Entries(database, director, visits, notifier, clock)

    async def table_ended(room: Room) -> None:
        if fixture := room.state.need_table().setup.fixture:
            director.attend(fixture.code)

    async def call_entrants(visit: Visit) -> None:
        code, game = visit.tournament.code, visit.tournament.terms.game
        for player in (player for table in visit.tables for player in table.players):
            if not await notifications.online.looking(player):
                notifier.notify(player, TOURNAMENT, f"/tournament/{code}", game=game)

    async def account_gone(player: str) -> None:
        director.wake()

    async def list_public() -> None:
        for code in await recurring.list_next():
            director.attend(code)

    api.serve(TournamentListRoutes(planning, register))
    api.serve(TournamentRoutes(books, organising, entries, rooms, base.recent, clock))
    handlers[requests.Track] = tracking.track
    matches.archive.judges.append(partial(score_tables, clock))
    matches.events.ended.subscribe(table_ended)
    director.changed.subscribe(tracking.changed)
    director.seated.subscribe(lambda visit: tasks.spawn(call_entrants(visit)))
    director.looked.subscribe(best_play.look)
    best_play.changed.subscribe(tracking.changed)
    accounts.documents.before_deleting.append(register.forget)
    accounts.own_data.forgetting.subscribe(account_gone)
    accounts.own_data.sections["tournaments"] = register.export
    tasks.repeat(GAP_SECONDS, director.keep_watch)
    tasks.repeat(PURGE_SECONDS, register.purge)
    tasks.spawn(recurring.drop_unwanted())
    if recurrences:
        tasks.repeat(LIST_SECONDS, list_public)


def _recurrence(text: str) -> Recurrence:
    try:
        return recurrence(text)
    except ValueError as error:
        raise CannotOpen(f"--tournament {text!r} {error}.") from None


async def _refuse(socket: Follower, player: Player, request: requests.Track) -> None:
    raise no_database()
