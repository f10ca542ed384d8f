"""Making and ending friendships. There is no directory: a request needs a link or a shared match."""

import secrets
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, func, select

from dicehall_engine import Refusal
from dicehall_server.accounts.database_documents import accounts
from dicehall_server.accounts.profiles import Profile
from dicehall_server.accounts.quotas import Quota
from dicehall_server.friends.tables import between, challenges, friend_links, friend_settings, lock_pair
from dicehall_server.moderation.blocks import blocked_with
from dicehall_server.moderation.name_filter import NameFilter
from dicehall_server.notifications import kinds
from dicehall_server.notifications.notifier import Notifier
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

MOST_FRIENDS = 200
"""With the requests that a player has sent."""
REQUESTS_A_DAY = 50

_link, _own = friend_links.c, friend_settings.c


class Person(Struct):
    id: str
    name: str


class FriendSettings(Struct):
    code: str
    """The secret in the player's friend link."""
    hidden: bool
    """Friends always see the player as offline."""


class Friendships:
    def __init__(
        self, database: Database, names: NameFilter, notifier: Notifier, quota: Quota, clock: Clock
    ) -> None:
        self._database, self._names, self._notifier = database, names, notifier
        self._quota, self._clock = quota, clock
        notifier.push_only_if(self._is_asked, kinds.FRIEND_REQUEST)
        notifier.push_only_if(self._are_friends, kinds.NEW_FRIEND)

    async def settings(self, player: str) -> FriendSettings:
        found = await self._database.read(lambda connection: _settings(connection, player))
        return found or await self.change_settings(player, None, new_code=False)

    async def change_settings(self, player: str, hidden: bool | None, new_code: bool) -> FriendSettings:
        fresh = {"code": secrets.token_hex(8), "hidden": bool(hidden)}
        changed = {
            "code": fresh["code"] if new_code else _own.code,
            "hidden": _own.hidden if hidden is None else hidden,
        }

        def write(connection: Connection) -> FriendSettings:
            insert = insert_into(connection, friend_settings).values(player_id=player, **fresh)
            upsert = insert.on_conflict_do_update(index_elements=["player_id"], set_=changed)
            return FriendSettings(*connection.execute(upsert.returning(_own.code, _own.hidden)).one())

        return await self._database.write(write)

    async def owner_of(self, code: str) -> Person:
        query = select(accounts.c.id, accounts.c.name).join(friend_settings).where(_own.code == code)
        found = await self._database.read(lambda connection: connection.execute(query).first())
        if found is None:
            raise Refusal("not_found", "This friend link is wrong, or was replaced. Ask for a new one.")
        return Person(found.id, self._names.shown(found.id, found.name))

    async def add(self, me: Profile, other: str, address: Address, may_ask: bool) -> None:
        """Accepts `other`'s request if there is one. Otherwise it sends one, if the player `may_ask`."""
        if other == me.id:
            raise Refusal("own_link", "You cannot add yourself. Send this link to a friend.")

        linked = partial(_linked, me.id, other)

        def write(connection: Connection) -> set[str] | None:
            exist = lock_pair(connection, me.id, other)
            before = linked(connection)
            if not exist or not (may_ask or before):
                raise Refusal("not_found", "This player has sent you no request, or has withdrawn it.")
            if other in blocked_with(connection, me.id):
                raise Refusal("blocked", "A block keeps you and this player from being friends.")
            if me.id in before:
                return None
            if (
                connection.execute(select(func.count()).where(_link.player_id == me.id)).scalar_one()
                >= MOST_FRIENDS
            ):
                raise Refusal("too_many_friends", f"You can have {MOST_FRIENDS} friends and open requests.")
            row = {"player_id": me.id, "other_id": other, "made_at": self._clock.now()}
            connection.execute(friend_links.insert(), row)
            return before

        if may_ask and not await self._database.read(linked):
            await self._quota.spend(address, me.id)
        before = await self._database.write(write)
        if before is not None:
            kind = kinds.NEW_FRIEND if before else kinds.FRIEND_REQUEST
            self._notifier.changed("invitations", me.id, other)
            self._notifier.notify(other, kind, "/friends", self._names.shown(me.id, me.name), about=me.id)

    async def end(self, player: str, other: str) -> None:
        """Declines or withdraws a request, or ends a friendship with its challenges. Nobody is notified."""

        def write(connection: Connection) -> int:
            lock_pair(connection, player, other)
            duel = between(challenges.c.sender_id, challenges.c.recipient_id, player, other)
            connection.execute(challenges.delete().where(duel))
            pair = between(_link.player_id, _link.other_id, player, other)
            return connection.execute(friend_links.delete().where(pair)).rowcount

        if await self._database.write(write):
            self._notifier.changed("invitations", player, other)

    async def export(self, player: str) -> dict[str, Any]:
        def read(connection: Connection) -> dict[str, Any]:
            links = select(friend_links).where((_link.player_id == player) | (_link.other_id == player))
            rows = [dict(each) for each in connection.execute(links).mappings()]
            return {"settings": _settings(connection, player), "links": rows}

        return await self._database.read(read)

    async def _is_asked(self, player: str, path: str, other: str) -> bool:
        return await self._database.read(partial(_linked, player, other)) == {other}

    async def _are_friends(self, player: str, path: str, other: str) -> bool:
        return await self._database.read(partial(_linked, player, other)) == {player, other}


def _linked(one: str, other: str, connection: Connection) -> set[str]:
    """Which of the two have asked for the other, or accepted."""
    pair = between(_link.player_id, _link.other_id, one, other)
    return set(connection.scalars(select(_link.player_id).where(pair)))


def _settings(connection: Connection, player: str) -> FriendSettings | None:
    found = connection.execute(select(_own.code, _own.hidden).where(_own.player_id == player)).first()
    return FriendSettings(*found) if found else None
