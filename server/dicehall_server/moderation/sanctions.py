"""What staff can do to a player: rename, suspend and lift. Each is one transaction, with its log entry."""

import math

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, Select, or_, select

from dicehall_engine import Refusal
from dicehall_server.accounts.database_documents import DatabaseDocuments, accounts
from dicehall_server.accounts.names import clean_name, friendly_name
from dicehall_server.accounts.profiles import Profile
from dicehall_server.moderation import reports
from dicehall_server.moderation.audit import Actor, Audit
from dicehall_server.moderation.lookups import need_account, one_line
from dicehall_server.moderation.spelling import letters
from dicehall_server.moderation.staff import is_staff
from dicehall_server.moderation.tables import player_reports, suspensions
from dicehall_server.runtime.clock import HOUR, Clock
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into
from dicehall_server.storage.documents import Documents

MOST_HOURS = 10 * 365 * 24

_row = suspensions.c


class Suspension(Struct, frozen=True):
    reason: str
    since: int
    until: int | None
    """Null until it is lifted."""

    def holds(self, now: int) -> bool:
        return self.until is None or now < self.until


def suspended_at(now: int) -> Select[tuple[str]]:
    """The ids of the players under a suspension, to use as a subquery."""
    return select(_row.player_id).where(or_(_row.until.is_(None), _row.until > now))


def in_force(connection: Connection, now: int, players: list[str] | None = None) -> dict[str, Suspension]:
    query = suspended_at(now).add_columns(_row.reason, _row.since, _row.until)
    if players is not None:
        query = query.where(_row.player_id.in_(players))
    return {player: Suspension(*rest) for player, *rest in connection.execute(query)}


class Sanctions:
    def __init__(self, database: Database, audit: Audit, clock: Clock) -> None:
        self._database, self._audit, self._clock = database, audit, clock
        self._documents = DatabaseDocuments(database, clock)
        # Only to read and write the format: a rename leaves the account's expiry as it is.
        self._format = Documents(self._documents, "player", Profile, lambda profile: 0)

    async def rename(self, actor: Actor, player: str, typed: str | None) -> str:
        """To a generated name, unless one is given."""
        name = friendly_name() if typed is None else clean_name(typed)
        if not name:
            raise Refusal("bad_message", "The field `name` needs at least one visible character.")
        account = select(accounts.c.document, accounts.c.expires).where(accounts.c.id == player)

        def work(connection: Connection) -> None:
            need_account(connection, player)
            stored, expires = connection.execute(account.with_for_update(key_share=True)).one()
            profile = self._format.decode(stored)
            renamed = self._format.encode(replace(profile, name=name), stored)
            if not self._documents.put(connection, f"player:{player}", stored, renamed, expires):
                raise Refusal("not_found", "This account has expired.")
            reports.resolve(connection, player, "renamed", player_reports.c.cause == "name")
            self._audit.record(connection, actor, "rename", player, old=profile.name, new=name)

        await self._database.write(work, durable=True)
        return name

    async def check_choice(self, player: str, name: str) -> None:
        """A player cannot take back a name that staff took away, however they space it."""
        taken = [
            each.get("old", "") for each in await self._audit.about(player) if each["action"] == "rename"
        ]
        if any((letters(each) or each) == (letters(name) or name) for each in taken):
            raise Refusal("name_removed", "Staff removed this name. Choose another.")

    async def suspend(self, actor: Actor, player: str, reason: str, hours: float | None) -> Suspension:
        """It replaces any suspension that the player is under."""
        if hours is not None and not (math.isfinite(hours) and 0 < hours <= MOST_HOURS):
            raise Refusal("bad_message", f"A suspension lasts more than 0 hours, and at most {MOST_HOURS}.")
        now = self._clock.now()
        suspension = Suspension(one_line(reason, "reason"), now, now + int(hours * HOUR) if hours else None)
        values = {"reason": suspension.reason, "since": now, "until": suspension.until}

        def work(connection: Connection) -> None:
            need_account(connection, player)
            if is_staff(connection, player):
                raise Refusal("is_staff", "This player is staff. First run `dicehall admin revoke`.")
            insert = insert_into(connection, suspensions).values(player_id=player, **values)
            connection.execute(insert.on_conflict_do_update(index_elements=["player_id"], set_=values))
            reports.resolve(connection, player, "suspended")
            self._audit.record(
                connection, actor, "suspend", player, reason=suspension.reason, until=suspension.until
            )

        await self._database.write(work, durable=True)
        return suspension

    async def lift(self, actor: Actor, player: str) -> None:
        def work(connection: Connection) -> None:
            need_account(connection, player)
            if not in_force(connection, self._clock.now(), [player]):
                raise Refusal("not_found", "This player is not suspended.")
            connection.execute(suspensions.delete().where(_row.player_id == player))
            self._audit.record(connection, actor, "lift", player)

        await self._database.write(work, durable=True)
