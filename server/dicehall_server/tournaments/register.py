"""Lists of tournaments, a player's download of them, and what goes with an account or with time."""

from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, and_, func, select, union

from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database
from dicehall_server.tournaments import records
from dicehall_server.tournaments.progress import TournamentStatus
from dicehall_server.tournaments.records import UNLISTED, EntryState
from dicehall_server.tournaments.tables import tournament_entries, tournaments
from dicehall_server.tournaments.terms import Format
from dicehall_server.wire.shapes import GameName

LISTED, EXPORTED = 20, 5000
PURGE_SIZE = 5

_row, _entry = tournaments.c, tournament_entries.c


class TournamentSummary(Struct):
    """`organiser` and `state` are the asking player's."""

    code: str
    name: str
    game: GameName
    players: int
    format: Format
    status: TournamentStatus
    starts_at: int | None
    entrants: int
    organiser: bool
    state: EntryState | None


class Register:
    def __init__(self, database: Database, keep: int, clock: Clock) -> None:
        self._database, self._keep, self._clock = database, keep, clock

    async def public(self, player: str | None) -> list[TournamentSummary]:
        coming = and_(_row.occasion.is_not(None), _row.status.in_(("waiting", "playing")))
        return await self._database.read(partial(_summaries, player, coming, [_row.occasion], LISTED))

    async def of(self, player: str, most: int = LISTED) -> list[TournamentSummary]:
        theirs = union(
            select(_row.code).where(_row.organiser_id == player),
            select(_entry.code).where(_entry.account_id == player),
        )
        order = [_row.status == "finished", _row.changed_at.desc()]
        return await self._database.read(partial(_summaries, player, _row.code.in_(theirs), order, most))

    async def export(self, player: str) -> dict[str, object]:
        """The results of their tables are in their history."""
        query = select(_entry.code, _entry.given_name).where(
            _entry.account_id == player, _entry.given_name != ""
        )
        names = await self._database.read(lambda connection: connection.execute(query).all())
        return {
            "tournaments": await self.of(player, EXPORTED),
            "names_given": {row.code: row.given_name for row in names},
        }

    def forget(self, connection: Connection, players: list[str]) -> None:
        """Results stay, with no name, since others' standings rest on them. What they organise runs on."""
        entered = select(_entry.code).where(_entry.account_id.in_(players))
        organised = select(_row.code).where(_row.organiser_id.in_(players))
        now = self._clock.now()
        for code in sorted(connection.scalars(union(entered, organised))):
            if locked := records.find(connection, code, lock=True):
                theirs = and_(_entry.code == code, _entry.account_id.in_(players))
                connection.execute(tournament_entries.update().where(theirs), {"given_name": None})
                if locked.progress.phase == "entry":
                    connection.execute(tournament_entries.delete().where(theirs))
                if locked.organiser in players and locked.progress.phase == "entry":
                    locked.progress.end(now)
                elif locked.organiser in players:
                    locked.progress.resume(now)
                records.save(connection, locked, now)

    async def purge(self) -> None:
        stale = select(_row.code).where(_row.changed_at <= self._clock.now() - self._keep, _row.due.is_(None))
        statement = tournaments.delete().where(_row.code.in_(stale.limit(PURGE_SIZE)))
        while await self._database.write(lambda connection: connection.execute(statement).rowcount):
            pass


def _summaries(
    player: str | None, which: ColumnElement[bool], order: list[Any], most: int, connection: Connection
) -> list[TournamentSummary]:
    here = _entry.code == _row.code
    entrants = select(func.count()).where(here, _entry.state.not_in(UNLISTED)).scalar_subquery()
    state = select(_entry.state).where(here, _entry.player == (player or "")).scalar_subquery()
    query = select(tournaments, entrants.label("entrants"), state.label("state")).where(which)
    summaries = []
    for row in connection.execute(query.order_by(*order).limit(most)).all():
        each = records.stored_in(row)
        terms, progress = each.terms, each.progress
        summaries.append(
            TournamentSummary(
                each.code,
                terms.name,
                terms.game,
                terms.players,
                terms.format,
                progress.status,
                progress.until if progress.phase == "entry" else None,
                row.entrants,
                player is not None and each.organiser == player,
                row.state,
            )
        )
    return summaries
