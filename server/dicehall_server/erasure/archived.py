"""Names in the database. An account's going empties its column in `archived_names`, however it went, and
that is the note that its matches need rewriting."""

from functools import partial

from sqlalchemy import Connection, select

from dicehall_server.accounts.database_documents import with_accounts
from dicehall_server.accounts.result_tables import result_seats
from dicehall_server.matches.archive import archived_matches, archived_names
from dicehall_server.matches.erasing import ERASED_NAME, Names
from dicehall_server.matches.packing import pack_log, unpack_log
from dicehall_server.storage.database.database import Database

BATCH = 10

_named, _match, _seat = archived_names.c, archived_matches.c, result_seats.c
_DUE = select(_named.match_id, _named.person).where(_named.account_id.is_(None)).limit(BATCH)


def erase_from_results(connection: Connection, players: list[str]) -> None:
    """Results outlast their match's log, so this is done as the account goes."""
    connection.execute(result_seats.update().where(_seat.player_id.in_(players)).values(name=ERASED_NAME))


async def erase_from_archive(database: Database) -> None:
    while due := await database.read(lambda connection: connection.execute(_DUE).all()):
        for match, person in due:
            await database.write(partial(_erase, match, person))


def _erase(match: str, person: str, connection: Connection) -> None:
    note = (_named.match_id == match) & (_named.person == person)
    # `dicehall migrate` may bring a match before its accounts.
    if with_accounts(connection, [person]):
        connection.execute(archived_names.update().where(note).values(account_id=person))
        return
    stored = select(_match.log, _match.epilogue).where(_match.id == match).with_for_update()
    for log, epilogue in connection.execute(stored).all():
        played = unpack_log(log)
        records = played + unpack_log(epilogue)
        changed, names = Names(records).erase([person])
        records = [changed.get(position, record) for position, record in enumerate(records)]
        packed = {"log": pack_log(records[: len(played)]), "epilogue": pack_log(records[len(played) :])}
        connection.execute(archived_matches.update().where(_match.id == match), packed)
        nobodys = (_seat.match_id == match) & _seat.player_id.is_(None) & ~_seat.bot
        connection.execute(
            result_seats.update().where(nobodys, _seat.name.in_(names)).values(name=ERASED_NAME)
        )
    connection.execute(archived_names.delete().where(note))
