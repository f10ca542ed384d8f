"""Players as staff see them, and a player's standing as they see it. Neither holds a token or an address."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, func, select

from dicehall_engine import Refusal
from dicehall_server.accounts.database_documents import accounts, search_name
from dicehall_server.moderation.lookups import is_player_id, one_line
from dicehall_server.moderation.name_filter import Fault, NameFilter
from dicehall_server.moderation.reports import OPEN_REPORTS
from dicehall_server.moderation.sanctions import Suspension, in_force
from dicehall_server.moderation.staff import is_staff
from dicehall_server.moderation.tables import audit_log, blocks, player_reports, staff, suspensions
from dicehall_server.moderation.walkouts import recent_walkouts
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database

MOST_FOUND = 50

_account = accounts.c


class PlayerSummary(Struct):
    id: str
    name: str
    created_at: int
    seen_at: int
    staff: bool
    open_reports: int
    blocked_by: int
    public_name: str
    suspension: Suspension | None


class Standing(Struct):
    public_name: str
    name_fault: Fault | None
    """Why strangers see another name than the player's own."""
    suspension: Suspension | None = None
    renamed_at: int | None = None
    """When staff last changed the name."""
    walkouts: int = 0
    queue_after: int | None = None
    staff: bool = False
    open_reports: int = 0
    """What waits in the inbox, if the player is staff."""


class Players:
    def __init__(self, database: Database, names: NameFilter, clock: Clock) -> None:
        self._database, self._names, self._clock = database, names, clock

    async def search(self, text: str, suspended: bool = False) -> list[PlayerSummary]:
        """By id or by part of a name; the newest accounts first."""
        text = one_line(text, "search", needed=False)
        named = _account.search_name.contains(search_name(text), autoescape=True)
        conditions: list[Any] = [(_account.id == text) | named] if text else []
        if suspended:
            row, now = suspensions.c, self._clock.now()
            conditions.append(
                _account.id.in_(select(row.player_id).where(row.until.is_(None) | (row.until > now)))
            )
        return await self._summaries(conditions)

    async def one(self, player: str) -> PlayerSummary:
        for found in await self._summaries([_account.id == player]) if is_player_id(player) else ():
            return found
        raise Refusal("not_found", "No player has this id. The account may have been deleted.")

    async def complete(self, player: str, standing: Standing) -> Standing:
        """Adds all that the database knows."""
        now, log = self._clock.now(), audit_log.c
        renamed = select(func.max(log.at)).where(log.player_id == player, log.action == "rename")

        def work(connection: Connection) -> Standing:
            member = is_staff(connection, player)
            return Standing(
                standing.public_name,
                standing.name_fault,
                in_force(connection, now, [player]).get(player),
                connection.scalar(renamed),
                *recent_walkouts(connection, player, now),
                staff=member,
                open_reports=connection.execute(OPEN_REPORTS).scalar_one() if member else 0,
            )

        return await self._database.read(work)

    async def _summaries(self, conditions: list[Any]) -> list[PlayerSummary]:
        now = self._clock.now()
        found = (
            select(_account.id, _account.name, _account.created_at, _account.seen_at)
            .where(_account.expires > now, *conditions)
            .order_by(_account.created_at.desc())
            .limit(MOST_FOUND)
            .subquery()
        )
        query = select(
            found,
            select(staff).where(staff.c.player_id == found.c.id).exists(),
            OPEN_REPORTS.where(player_reports.c.player_id == found.c.id).scalar_subquery(),
            select(func.count()).where(blocks.c.other_id == found.c.id).scalar_subquery(),
        ).order_by(found.c.created_at.desc())

        def work(connection: Connection) -> list[PlayerSummary]:
            rows: list[Any] = list(connection.execute(query))
            held = in_force(connection, now, [row.id for row in rows])
            return [
                PlayerSummary(
                    *row, public_name=self._names.shown(row.id, row.name), suspension=held.get(row.id)
                )  # type: ignore[misc]
                for row in rows
            ]

        return await self._database.read(work)
