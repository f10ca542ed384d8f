"""What a player sees of their friends, of those who ask, and of the people whom they have played."""

import asyncio
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, FromClause, Select, func, select

from dicehall_engine import Refusal
from dicehall_server.accounts.database_documents import accounts
from dicehall_server.accounts.result_tables import result_seats
from dicehall_server.friends.friendships import Person
from dicehall_server.friends.tables import friend_links, friend_settings, friends_of
from dicehall_server.matches.rooms import Rooms
from dicehall_server.moderation.blocks import blocked_with
from dicehall_server.moderation.name_filter import NameFilter
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.online import Online
from dicehall_server.storage.database.database import Database

REQUESTS_SHOWN = 50

_link = friend_links.c


class HeadToHead(Struct):
    """Finished matches with both players in them, and who came out ahead. Giving up a seat is coming last."""

    played: int = 0
    won: int = 0
    lost: int = 0


class Friend(Person):
    record: HeadToHead
    presence: Literal["offline", "online", "playing"] = "offline"
    match: str | None = None
    """The public match that they are playing."""


class Opponent(Person):
    standing: Literal["stranger", "asked", "asking", "friend"]


class FriendLists:
    def __init__(
        self, database: Database, names: NameFilter, online: Online, claims: Claims, rooms: Rooms
    ) -> None:
        self._database, self._names, self._online = database, names, online
        self._claims, self._rooms = claims, rooms

    async def friends(self, player: str) -> list[Friend]:
        """Those who are online come first."""

        def read(connection: Connection) -> tuple[dict[str, Friend], set[str]]:
            ids, records = friends_of(player), _records(connection, player)
            people = self._people(connection, select(accounts).where(accounts.c.id.in_(ids)))
            hiding = select(friend_settings).where(
                friend_settings.c.player_id.in_(ids), friend_settings.c.hidden
            )
            found = {
                each.id: Friend(each.id, each.name, records.get(each.id, HeadToHead())) for each in people
            }
            return found, set(connection.scalars(hiding))

        friends, hidden = await self._database.read(read)
        online = await self._online.among([id for id in friends if id not in hidden])
        await asyncio.gather(*(self._locate(friends[id]) for id in online))
        return sorted(friends.values(), key=lambda each: (each.presence == "offline", each.name.casefold()))

    async def requests(self, player: str, sent: bool = False) -> list[Person]:
        """Those who have asked the player, or whom the player has asked, newest first."""
        own, other = (_link.player_id, _link.other_id) if sent else (_link.other_id, _link.player_id)
        query = select(accounts).join(friend_links, accounts.c.id == other).order_by(_link.made_at.desc())
        query = query.where(own == player, other.not_in(friends_of(player))).limit(
            None if sent else REQUESTS_SHOWN
        )
        return await self._database.read(lambda connection: self._people(connection, query))

    async def opponents(self, player: str, match: str) -> list[Opponent]:
        """The other people in one of the player's own matches, whether it is in play or long over."""
        seats = select(result_seats.c.player_id).where(result_seats.c.match_id == match)
        ids = set(await self._database.read(lambda connection: connection.scalars(seats).all()))
        if not ids:
            ids = {
                seat.player
                for seat in (await self._rooms.find(match)).state.need_table().seating.seats
                if seat
            }
        if player not in ids:
            raise Refusal("not_seated", "You can add only people with whom you have sat at a table.")

        def read(connection: Connection) -> list[Opponent]:
            others = ids - {player} - blocked_with(connection, player)
            asked = set(connection.scalars(select(_link.other_id).where(_link.player_id == player)))
            theirs = select(_link.player_id).where(_link.other_id == player, _link.player_id.in_(others))
            asking = set(connection.scalars(theirs))
            people = self._people(
                connection, select(accounts).where(accounts.c.id.in_(others)).order_by("name")
            )
            return [
                Opponent(each.id, each.name, _standing(each.id in asked, each.id in asking))
                for each in people
            ]

        return await self._database.read(read)

    def _people(self, connection: Connection, query: Select[Any]) -> list[Person]:
        rows = connection.execute(query.with_only_columns(accounts.c.id, accounts.c.name))
        return [Person(id, self._names.shown(id, name)) for id, name in rows]

    async def _locate(self, friend: Friend) -> None:
        room = (await self._claims.standing(friend.id)).room
        friend.presence = "online"
        if room and room.state.status == "playing":
            friend.presence = "playing"
            friend.match = None if room.state.need_table().setup.private else room.id


def _standing(asked: bool, asking: bool) -> Literal["stranger", "asked", "asking", "friend"]:
    if asked:
        return "friend" if asking else "asked"
    return "asking" if asking else "stranger"


def _records(connection: Connection, player: str) -> dict[str, HeadToHead]:
    own, theirs = result_seats.alias(), result_seats.alias()

    def ahead(one: FromClause, other: FromClause) -> ColumnElement[bool]:
        return ~one.c.forfeited & (other.c.forfeited | (one.c.rank < other.c.rank))

    matches = func.count(own.c.match_id.distinct())
    query = (
        select(
            theirs.c.player_id,
            matches,
            matches.filter(ahead(own, theirs)),
            matches.filter(ahead(theirs, own)),
        )
        .select_from(own.join(theirs, own.c.match_id == theirs.c.match_id))
        .where(own.c.player_id == player, theirs.c.player_id.in_(friends_of(player)))
        .group_by(theirs.c.player_id)
    )
    return {id: HeadToHead(*counts) for id, *counts in connection.execute(query)}
