"""Histories in the database: written with the archive, and read a page at a time through one index."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, Executable, Row, exists, select, tuple_

from dicehall_server.accounts.database_documents import with_accounts
from dicehall_server.accounts.document_histories import History
from dicehall_server.accounts.history import PAGE, Result, Totals, unknown_cursor
from dicehall_server.accounts.result_tables import result_seats, results, totals
from dicehall_server.matches.results import MatchResult
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import built_once, insert_into

_seat = result_seats.c

Values = dict[str, Any]


class DatabaseHistories:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals(self, player: str) -> dict[str, Totals]:
        return await self._database.read(lambda connection: _totals(connection, player))

    async def page(self, player: str, after: str, most: int = PAGE) -> tuple[tuple[Result, ...], str | None]:
        found = await self._database.read(lambda connection: _latest(connection, player, after, most + 1))
        return found[:most], found[most - 1].match if len(found) > most else None


def record_results(connection: Connection, finished: list[MatchResult]) -> None:
    ids = {each.seat.id for result in finished for each in result.placings if not each.seat.bot}
    living = with_accounts(connection, ids)
    # A process with no database may have put a result in some histories, and died before it was settled.
    matches = [result.match for result in finished]
    counted = set(
        connection.execute(select(_seat.match_id, _seat.player_id).where(_seat.match_id.in_(matches)))
    )
    match_rows: list[Values] = []
    seat_rows: list[Values] = []
    gains: dict[tuple[str, str], Totals] = defaultdict(Totals)
    for result in finished:
        if living.isdisjoint(each.seat.id for each in result.placings):
            continue
        setup, shared = result.setup, {"match_id": result.match, "finished_at": result.finished_at}
        origin = {"origin": result.origin.kind, "origin_id": result.origin.id}
        match_rows.append(
            shared | origin | {"game": setup.game, "options": setup.options, "started_at": result.started_at}
        )
        for number, each in enumerate(result.placings):
            player = each.seat.id if each.seat.id in living else None
            who = {"seat": number, "player_id": player, "name": each.seat.name, "bot": each.seat.bot}
            seat_rows.append(shared | who | {"rank": each.rank, "forfeited": each.left})
            if player and (result.match, player) not in counted:
                before = gains[player, setup.game]
                gains[player, setup.game] = Totals(before.played + 1, before.won + each.won)
    _write(connection, match_rows, seat_rows, gains)


def import_history(connection: Connection, player: str, history: History) -> None:
    """For an account that is in the database, and has no totals there yet."""
    match_rows: list[Values] = []
    seat_rows: list[Values] = []
    for result in history.results:
        shared = {"match_id": result.match, "finished_at": result.finished_at}
        match_rows.append(shared | {"game": result.game})
        for number, (name, rank) in enumerate(zip(result.names, result.ranks, strict=True)):
            own = number == result.seat
            who = {
                "seat": number,
                "player_id": player if own else None,
                "name": name,
                "bot": number in result.bots,
            }
            seat_rows.append(shared | who | {"rank": rank, "forfeited": own and result.left})
    _write(connection, match_rows, seat_rows, {(player, game): each for game, each in history.totals.items()})


def export_history(connection: Connection, player: str, linked: bool) -> History:
    return History(_totals(connection, player), _latest(connection, player, "", None), linked)


def drop_unshared_results(connection: Connection, players: list[str]) -> None:
    """Deletes the results that nobody else has in their history."""
    other = result_seats.alias().c
    shared = exists().where(other.match_id == _seat.match_id, other.player_id.not_in(players))
    unshared = select(_seat.match_id).where(_seat.player_id.in_(players), ~shared)
    connection.execute(results.delete().where(results.c.match_id.in_(unshared)))


def _write(
    connection: Connection,
    match_rows: list[Values],
    seat_rows: list[Values],
    gains: dict[tuple[str, str], Totals],
) -> None:
    if match_rows:
        connection.execute(insert_into(connection, results).on_conflict_do_nothing(), match_rows)
        connection.execute(_fill_seats(connection), seat_rows)
    if gains:
        rows = [
            {"player_id": player, "game": game, "played": gain.played, "won": gain.won}
            for (player, game), gain in sorted(gains.items(), key=lambda item: item[0])
        ]
        connection.execute(_add_to_totals(connection), rows)


@built_once
def _fill_seats(connection: Connection) -> Executable:
    seats = insert_into(connection, result_seats)
    known = {"player_id": seats.excluded.player_id, "forfeited": seats.excluded.forfeited}
    return seats.on_conflict_do_update(
        index_elements=["match_id", "seat"], set_=known, where=_seat.player_id.is_(None)
    )


@built_once
def _add_to_totals(connection: Connection) -> Executable:
    counts = insert_into(connection, totals)
    sums = {name: totals.c[name] + counts.excluded[name] for name in ("played", "won")}
    return counts.on_conflict_do_update(index_elements=["player_id", "game"], set_=sums)


def _totals(connection: Connection, player: str) -> dict[str, Totals]:
    query = select(totals.c.game, totals.c.played, totals.c.won).where(totals.c.player_id == player)
    return {game: Totals(played, won) for game, played, won in connection.execute(query)}


def _latest(connection: Connection, player: str, after: str, most: int | None) -> tuple[Result, ...]:
    own = select(_seat.match_id, _seat.finished_at, _seat.seat).where(_seat.player_id == player)
    if after:
        last = connection.execute(own.where(_seat.match_id == after)).first()
        if last is None:
            raise unknown_cursor()
        own = own.where(tuple_(_seat.finished_at, _seat.match_id) < (last.finished_at, after))
    page = connection.execute(own.order_by(_seat.finished_at.desc(), _seat.match_id.desc()).limit(most)).all()
    tables: dict[str, list[Row[Any]]] = defaultdict(list)
    everyone = select(result_seats, results.c.game).join(results).order_by(_seat.seat)
    for row in connection.execute(everyone.where(_seat.match_id.in_([each.match_id for each in page]))):
        tables[row.match_id].append(row)
    return tuple(_result(tables[each.match_id], each.seat) for each in page if tables[each.match_id])


def _result(seats: list[Row[Any]], own: int) -> Result:
    mine = seats[own]
    names, ranks = tuple(each.name for each in seats), tuple(each.rank for each in seats)
    bots = tuple(each.seat for each in seats if each.bot)
    return Result(mine.match_id, mine.game, mine.finished_at, own, names, ranks, bots, mine.forfeited)
