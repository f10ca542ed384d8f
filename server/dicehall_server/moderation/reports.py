"""Players' reports on each other, and the inbox in which staff find them."""

from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection, func, select

from dicehall_engine import Refusal
from dicehall_server.matches.room import Room
from dicehall_server.moderation.audit import Actor, Audit, name_of
from dicehall_server.moderation.lookups import need_account, one_line
from dicehall_server.moderation.tables import player_reports
from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

Cause = Literal["name", "stalling", "emotes", "cheating", "other"]
Outcome = Literal["open", "dismissed", "renamed", "suspended"]

PAGE = 50
KEEP = 365 * DAY

_row = player_reports.c
OPEN_REPORTS = select(func.count()).where(_row.outcome == "open")


class PlayerReport(Struct):
    id: int
    at: int
    player: str
    name: str
    """As it was shown in the match."""
    match: str
    cause: Cause
    note: str
    outcome: Outcome
    reporter: str | None
    reporter_name: str | None


class ReportPage(Struct):
    reports: list[PlayerReport]
    next: int | None


def resolve(connection: Connection, player: str, outcome: Outcome, *conditions: Any) -> None:
    waiting = player_reports.update().where(_row.player_id == player, _row.outcome == "open", *conditions)
    connection.execute(waiting.values(outcome=outcome))


class PlayerReports:
    def __init__(self, database: Database, audit: Audit, clock: Clock) -> None:
        self._database, self._audit, self._clock = database, audit, clock

    async def file(self, reporter: str, player: str, room: Room, cause: Cause, note: str) -> None:
        """A second report on the same player and match replaces the first, while that is open."""
        seats = room.state.need_table().seating.seats
        seat = next((each for each in seats if each and not each.bot and each.id == player), None)
        if seat is None:
            raise Refusal("not_found", "That player has no seat in this match.")
        if player == reporter:
            raise Refusal("bad_message", "You cannot report yourself.")
        same = {"reporter_id": reporter, "player_id": player, "match_id": room.id}
        said = {"cause": cause, "note": one_line(note, "note", needed=False), "name": seat.name}

        def work(connection: Connection) -> None:
            need_account(connection, reporter)
            need_account(connection, player)
            insert = insert_into(connection, player_reports).values(
                **same, **said, at=self._clock.now(), outcome="open"
            )
            connection.execute(
                insert.on_conflict_do_update(
                    index_elements=list(same), set_=said, where=_row.outcome == "open"
                )
            )

        await self._database.write(work)

    async def page(
        self, closed: bool = False, before: int | None = None, player: str | None = None
    ) -> ReportPage:
        """Newest first. Only open reports, unless `closed` ones are wanted too."""
        conditions: list[Any] = [] if closed else [_row.outcome == "open"]
        conditions += [_row.id < before] if before else []
        conditions += [_row.player_id == player] if player else []
        query = (
            select(_row.id, _row.at, _row.player_id, _row.name, _row.match_id, _row.cause, _row.note)
            .add_columns(_row.outcome, _row.reporter_id, name_of(_row.reporter_id))
            .where(*conditions)
            .order_by(_row.id.desc())
            .limit(PAGE + 1)
        )
        found = await self._database.read(lambda db: [PlayerReport(*row) for row in db.execute(query)])
        return ReportPage(found[:PAGE], found[-2].id if len(found) > PAGE else None)

    async def dismiss(self, actor: Actor, report: int) -> None:
        def work(connection: Connection) -> None:
            waiting = player_reports.update().where(_row.id == report, _row.outcome == "open")
            found = connection.execute(
                waiting.values(outcome="dismissed").returning(_row.player_id, _row.match_id)
            ).first()
            if found is None:
                raise Refusal("not_found", "No open report has this number. Someone may have dealt with it.")
            self._audit.record(connection, actor, "dismiss_report", *found, report=report)

        await self._database.write(work)

    async def made_by(self, reporter: str) -> list[dict[str, Any]]:
        """For a player's download. Reports on them are left out, since those would show who made them."""
        query = select(_row.at, _row.match_id.label("match"), _row.cause, _row.note)
        query = query.where(_row.reporter_id == reporter).order_by(_row.id)
        return await self._database.read(lambda db: [dict(row) for row in db.execute(query).mappings()])

    async def purge(self) -> None:
        old = player_reports.delete().where(_row.at < self._clock.now() - KEEP)
        await self._database.write(lambda connection: connection.execute(old))
