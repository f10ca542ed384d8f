"""The log of what staff did. Every process follows it, so an entry also spreads the news of its action."""

from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection, func, select

from dicehall_server.accounts.database_documents import accounts
from dicehall_server.moderation.tables import audit_log
from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.events import Steps
from dicehall_server.storage.database.database import Database

PAGE, MOST_EXPORTED = 50, 1000
KEEP = 365 * DAY
FOLLOW_SECONDS = 0.4

_row = audit_log.c
_LAST = select(func.coalesce(func.max(_row.id), 0))


class Actor(Struct, frozen=True):
    """Who acts: a member of staff in the console, or whoever can run the command."""

    via: Literal["console", "command"]
    id: str | None = None


COMMAND_LINE = Actor("command")


class Entry(Struct, frozen=True):
    """The names are today's, and null once an account has gone."""

    id: int
    at: int
    via: str
    actor: str | None
    actor_name: str | None
    action: str
    player: str | None
    player_name: str | None
    match: str | None
    details: dict[str, Any]


class LogPage(Struct):
    entries: list[Entry]
    next: int | None


class Audit:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._heard = 0
        self.heard: Steps[[Entry]] = Steps()
        """Run in every server for each new entry, in order, however it was made."""

    def record(
        self,
        connection: Connection,
        actor: Actor,
        action: str,
        player: str | None = None,
        match: str | None = None,
        **details: object,
    ) -> None:
        """Call it last in the transaction that makes the change, so that both happen or neither."""
        if connection.dialect.name == "postgresql":
            # Numbers from a sequence can commit out of order, and a follower would then miss an entry.
            connection.exec_driver_sql("LOCK TABLE audit_log IN EXCLUSIVE MODE")
        entry = {"at": self._clock.now(), "via": actor.via, "actor_id": actor.id, "action": action}
        entry |= {"id": connection.execute(_LAST).scalar_one() + 1, "player_id": player, "match_id": match}
        connection.execute(audit_log.insert(), {**entry, "details": details})

    async def page(self, before: int | None = None, player: str | None = None) -> LogPage:
        """Newest first."""
        conditions = [_row.id < before] if before else []
        conditions += [_row.player_id == player] if player else []
        found = await self._entries(conditions, _row.id.desc(), PAGE + 1)
        return LogPage(found[:PAGE], found[-2].id if len(found) > PAGE else None)

    async def about(self, player: str) -> list[dict[str, Any]]:
        """For the player's download: what was done to them, and not by whom."""
        done = [_row.player_id == player, _row.action.in_(("rename", "suspend", "lift"))]
        found = await self._entries(done, _row.id, MOST_EXPORTED)
        return [{"at": each.at, "action": each.action} | each.details for each in found]

    async def skip_past(self) -> None:
        """Call it before reading the state that the entries so far have led to."""
        self._heard = await self._database.read(lambda connection: connection.execute(_LAST).scalar_one())

    async def follow(self) -> None:
        while (last := await self._database.read(lambda db: db.execute(_LAST).scalar_one())) > self._heard:
            for entry in await self._entries([_row.id > self._heard], _row.id, PAGE):
                await self.heard.run(entry)
                self._heard = entry.id
        # A restored database numbers its entries from further back.
        self._heard = last

    async def purge(self) -> None:
        """The last entry stays, since the next is numbered after it."""
        old = audit_log.delete().where(_row.at < self._clock.now() - KEEP, _row.id < _LAST.scalar_subquery())
        await self._database.write(lambda connection: connection.execute(old))

    async def _entries(self, conditions: list[Any], order: Any, most: int) -> list[Entry]:
        query = (
            select(_row.id, _row.at, _row.via, _row.actor_id, name_of(_row.actor_id), _row.action)
            .add_columns(_row.player_id, name_of(_row.player_id), _row.match_id, _row.details)
            .where(*conditions)
            .order_by(order)
            .limit(most)
        )
        return await self._database.read(
            lambda connection: [Entry(*row) for row in connection.execute(query)]
        )


def name_of(player: Any) -> Any:
    """A column with the name of the account whose id is in another."""
    named = accounts.alias()
    return select(named.c.name).where(named.c.id == player).scalar_subquery()


def forget_details(connection: Connection, players: list[str]) -> None:
    """Details hold a player's names and what was said of them. What was done, and by whom, stays."""
    connection.execute(audit_log.update().where(_row.player_id.in_(players)).values(details={}))
