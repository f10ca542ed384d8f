"""Who is staff. Only the command line makes the one-time link with which an account joins."""

import secrets

from msgspec import Struct
from sqlalchemy import Connection, or_, select

from dicehall_engine import Refusal
from dicehall_server.accounts.profiles import token_hash
from dicehall_server.moderation.audit import COMMAND_LINE, Actor, Audit, name_of
from dicehall_server.moderation.lookups import need_account
from dicehall_server.moderation.tables import staff, staff_links
from dicehall_server.runtime.clock import HOUR, Clock
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

LINK_LIFE = HOUR


class Member(Struct):
    id: str
    name: str
    since: int


class Invitation(Struct):
    key: str
    expires: int


def is_staff(connection: Connection, player: str) -> bool:
    return connection.scalar(select(staff.c.since).where(staff.c.player_id == player)) is not None


class Staff:
    def __init__(self, database: Database, audit: Audit, clock: Clock) -> None:
        self._database, self._audit, self._clock = database, audit, clock

    async def includes(self, player: str) -> bool:
        """Asked afresh for each request, so that a revocation holds at once."""
        return await self._database.read(lambda connection: is_staff(connection, player))

    async def members(self) -> list[Member]:
        query = select(staff.c.player_id, name_of(staff.c.player_id), staff.c.since).order_by(staff.c.since)
        return await self._database.read(
            lambda connection: [Member(*row) for row in connection.execute(query)]
        )

    async def invite(self, only_for: str | None) -> Invitation:
        now = self._clock.now()
        invitation = Invitation(secrets.token_hex(24), now + LINK_LIFE)

        def work(connection: Connection) -> None:
            if only_for is not None:
                need_account(connection, only_for)
            connection.execute(staff_links.delete().where(staff_links.c.expires <= now))
            link = {
                "key_hash": token_hash(invitation.key),
                "only_for": only_for,
                "expires": invitation.expires,
            }
            connection.execute(staff_links.insert(), link)
            self._audit.record(connection, COMMAND_LINE, "invite_staff", only_for)

        await self._database.write(work, durable=True)
        return invitation

    async def join(self, player: str, key: str) -> None:
        now, link = self._clock.now(), staff_links.c
        spend = staff_links.delete().where(
            link.key_hash == token_hash(key),
            link.expires > now,
            or_(link.only_for.is_(None), link.only_for == player),
        )

        def work(connection: Connection) -> None:
            need_account(connection, player)
            if not connection.execute(spend).rowcount:
                raise Refusal("not_found", "This link has been used, has expired, or is for another account.")
            joining = insert_into(connection, staff).on_conflict_do_nothing()
            connection.execute(joining, {"player_id": player, "since": now})
            self._audit.record(connection, Actor("console", player), "join_staff", player)

        await self._database.write(work, durable=True)

    async def revoke(self, player: str) -> None:
        """Unused links end too, since the player may hold one."""
        link = staff_links.c

        def work(connection: Connection) -> None:
            need_account(connection, player)
            if not connection.execute(staff.delete().where(staff.c.player_id == player)).rowcount:
                raise Refusal("not_found", "This player is not staff.")
            connection.execute(
                staff_links.delete().where(or_(link.only_for.is_(None), link.only_for == player))
            )
            self._audit.record(connection, COMMAND_LINE, "revoke_staff", player)

        await self._database.write(work, durable=True)
