"""A friend's invitation to a match for two. It holds no seat until it is accepted."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, select

from dicehall_engine import Refusal
from dicehall_engine.table import Setup
from dicehall_server.accounts.database_documents import accounts
from dicehall_server.accounts.profiles import Profile
from dicehall_server.accounts.quotas import Quota
from dicehall_server.friends.duels import Duels
from dicehall_server.friends.friendships import Person
from dicehall_server.friends.tables import between, challenges, friend_settings, friends_of, lock_pair
from dicehall_server.matches.rooms import new_match_id
from dicehall_server.moderation.name_filter import NameFilter
from dicehall_server.notifications import kinds
from dicehall_server.notifications.notifier import Notifier
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.storage.database.database import Database

CHALLENGES_AN_HOUR = 60

_row = challenges.c


class Challenge(Struct):
    id: str
    friend: Person
    sent: bool
    """By the player who reads this."""
    game: str
    options: dict[str, Any]
    turn_seconds: float
    expires: int


class Challenges:
    """Two friends have one challenge between them at most: a new one replaces it."""

    def __init__(
        self,
        database: Database,
        duels: Duels,
        names: NameFilter,
        notifier: Notifier,
        quota: Quota,
        clock: Clock,
    ) -> None:
        self._database, self._duels, self._names = database, duels, names
        self._notifier, self._quota, self._clock = notifier, quota, clock
        notifier.push_only_if(self._is_open, kinds.CHALLENGE, kinds.SLOW_CHALLENGE, kinds.CHALLENGE_RETURNED)
        notifier.push_only_if(self._is_in_play, kinds.CHALLENGE_ACCEPTED)

    async def of(self, player: str) -> list[Challenge]:
        sent, received = _row.sender_id == player, _row.recipient_id == player
        friend = (sent & (accounts.c.id == _row.recipient_id)) | (
            received & (accounts.c.id == _row.sender_id)
        )
        query = select(challenges, accounts.c.id.label("friend"), accounts.c.name).join(accounts, friend)
        query = query.where(_row.expires > self._clock.now()).order_by(_row.expires)
        return [
            Challenge(
                row.id,
                Person(row.friend, self._names.shown(row.friend, row.name)),
                row.sender_id == player,
                row.game,
                row.options,
                row.turn_seconds,
                row.expires,
            )
            for row in await self._database.read(lambda connection: connection.execute(query).all())
        ]

    async def send(
        self,
        me: Profile,
        friend: str,
        game: str,
        options: dict[str, Any],
        seconds: float | None,
        address: Address,
    ) -> Challenge:
        setup = self._duels.setup(game, options, seconds)
        await self._quota.spend(address, me.id)
        kind = kinds.SLOW_CHALLENGE if setup.slow else kinds.CHALLENGE
        return await self._put(me, friend, setup, kind)

    async def accept(self, me: Profile, id: str, address: Address) -> str | None:
        """The match. Or None if the sender cannot play just now: the challenge has then gone back to them."""
        challenge = next((each for each in await self.of(me.id) if each.id == id and not each.sent), None)
        if challenge is None:
            if await self._duels.seats(id, me.id):
                return id
            raise Refusal("not_found", "This challenge has lapsed, or was withdrawn.")
        sender = challenge.friend.id
        setup = self._duels.setup(challenge.game, challenge.options, challenge.turn_seconds)
        if not await self._duels.open(id, sender, me.id, setup, address, await self._sender_hides(id)):
            await self._quota.spend(address, me.id)
            await self._put(me, sender, setup, kinds.CHALLENGE_RETURNED)
            return None
        if await self._remove(me.id, challenge):
            self._tell(me, sender, kinds.CHALLENGE_ACCEPTED, f"/match/{id}", setup.game)
        return id

    async def decline(self, me: Profile, id: str) -> None:
        """Or withdraw, for its sender."""
        for challenge in await self.of(me.id):
            if challenge.id == id and await self._remove(me.id, challenge) and not challenge.sent:
                self._tell(me, challenge.friend.id, kinds.CHALLENGE_DECLINED, "/friends", challenge.game)

    async def purge(self) -> None:
        lapsed = _row.expires <= self._clock.now()
        await self._database.write(lambda connection: connection.execute(challenges.delete().where(lapsed)))

    async def _sender_hides(self, id: str) -> bool:
        """Then a match that started at once would show that they are online. One who has sent a challenge
        back has said as much, and otherwise two friends who both hide could never play."""
        hiding = friend_settings.c
        query = select(hiding.hidden).join(challenges, hiding.player_id == _row.sender_id)
        query = query.where(_row.id == id, ~_row.returned)
        return bool(await self._database.read(lambda connection: connection.scalar(query)))

    async def _is_open(self, player: str, path: str, friend: str) -> bool:
        return any(path == f"/challenge/{each.id}" for each in await self.of(player))

    async def _is_in_play(self, player: str, path: str, friend: str) -> bool:
        return await self._duels.seats(path.removeprefix("/match/"), player, unfinished=True)

    async def _put(self, me: Profile, friend: str, setup: Setup, kind: kinds.Kind) -> Challenge:
        id, expires = new_match_id(), self._clock.now() + kind.lasts
        terms = {"game": setup.game, "options": dict(setup.options), "turn_seconds": setup.turn_seconds}

        def write(connection: Connection) -> str:
            lock_pair(connection, me.id, friend)
            theirs = select(accounts.c.name).where(
                accounts.c.id == friend, accounts.c.id.in_(friends_of(me.id))
            )
            name: str | None = connection.scalar(theirs)
            if name is None:
                raise Refusal("not_friends", "You can challenge only a friend.")
            connection.execute(
                challenges.delete().where(between(_row.sender_id, _row.recipient_id, me.id, friend))
            )
            row = {"id": id, "sender_id": me.id, "recipient_id": friend, "expires": expires}
            row["returned"] = kind is kinds.CHALLENGE_RETURNED
            connection.execute(challenges.insert(), row | terms)
            return name

        person = Person(friend, self._names.shown(friend, await self._database.write(write)))
        self._notifier.changed("invitations", me.id, friend)
        self._tell(me, friend, kind, f"/challenge/{id}", setup.game)
        return Challenge(id, person, True, setup.game, dict(setup.options), setup.turn_seconds, expires)

    async def _remove(self, player: str, challenge: Challenge) -> bool:
        removal = challenges.delete().where(_row.id == challenge.id)
        removed = await self._database.write(lambda connection: connection.execute(removal).rowcount)
        self._notifier.changed("invitations", player, challenge.friend.id)
        return bool(removed)

    def _tell(self, me: Profile, friend: str, kind: kinds.Kind, path: str, game: str) -> None:
        self._notifier.notify(friend, kind, path, self._names.shown(me.id, me.name), game, about=me.id)
