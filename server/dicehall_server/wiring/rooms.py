"""Invites, and the rooms that outlast their matches."""

from dicehall_server.api.rooms import InviteRoutes, LastingRoomRoutes
from dicehall_server.api.routing import Api
from dicehall_server.lasting_rooms.all_time import AllTime, write_rounds
from dicehall_server.lasting_rooms.register import Register
from dicehall_server.storage.database.database import no_database
from dicehall_server.wiring.core import PURGE_SECONDS, AccountParts, Foundation, MatchParts, SeatingParts


def add_rooms(
    base: Foundation, matches: MatchParts, accounts: AccountParts, seating: SeatingParts, api: Api
) -> None:
    api.serve(InviteRoutes(seating.private_rooms, seating.claims))
    if base.database is None or matches.archive is None:
        api.refuse(LastingRoomRoutes, no_database)
        return
    register = Register(base.database, matches.schedule.room_life, base.tasks, base.clock)
    all_time = AllTime(base.database)
    seating.private_rooms.recall = register.recall
    matches.events.seating_changed.subscribe(register.note)
    matches.archive.keepers.append(write_rounds)
    accounts.own_data.sections |= {"rooms": register.rooms_of, "room_tables": all_time.lines_of}
    base.tasks.repeat(PURGE_SECONDS, register.purge)
    api.serve(LastingRoomRoutes(seating.private_rooms, register, all_time))
