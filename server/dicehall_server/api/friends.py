"""Friends, friend requests and challenges."""

from typing import Any

from msgspec import Struct

from dicehall_engine import Refusal
from dicehall_server import cleaning
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.friends.challenges import Challenge, Challenges
from dicehall_server.friends.friendships import FriendSettings, Friendships, Person
from dicehall_server.friends.lists import Friend, FriendLists, Opponent
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.wire.requests import Word


class FriendList(FriendSettings):
    friends: list[Friend]
    asked: list[Person]


class Invitations(Struct):
    challenges: list[Challenge]
    requests: list[Person]
    now: int


class Opponents(Struct):
    people: list[Opponent]


class NewFriend(Struct, forbid_unknown_fields=True):
    """A link's `code`; or a `player` and a `match` with them; or just a `player`, who has asked."""

    code: Word | None = None
    player: Word | None = None
    match: Word | None = None


class FriendSettingsChange(Struct, forbid_unknown_fields=True):
    hidden: bool | None = None
    new_code: bool = False


class NewChallenge(Struct, forbid_unknown_fields=True):
    player: Word
    game: Word
    options: dict[str, Any] | None = None
    turn_seconds: float | None = None


class Accepted(Struct):
    match: str | None
    """Null if the sender is away or at another table. The challenge has then gone back to them."""


class FriendRoutes:
    def __init__(
        self, friendships: Friendships, lists: FriendLists, challenges: Challenges, clock: Clock
    ) -> None:
        self._friendships, self._lists, self._challenges, self._clock = friendships, lists, challenges, clock

    @route("GET", "/api/me/friends")
    async def friends(self, me: SignedIn) -> FriendList:
        """The player's friends with presence and record, whom they have asked, and their link's code."""
        own, asked = await self._friendships.settings(me.id), await self._lists.requests(me.id, sent=True)
        return FriendList(own.code, own.hidden, await self._lists.friends(me.id), asked)

    @route("PATCH", "/api/me/friends")
    async def change(self, me: SignedIn, body: FriendSettingsChange) -> FriendSettings:
        """Hides or shows the player's presence, or replaces their link."""
        return await self._friendships.change_settings(me.id, body.hidden, body.new_code)

    @route("POST", "/api/me/friends", 204)
    async def add(self, me: SignedIn, body: NewFriend, address: Address) -> None:
        """Sends a friend request, or accepts one."""
        if body.code is not None and body.player is None:
            other, may_ask = (await self.link(body.code)).id, True
        elif body.player is not None and body.code is None:
            met = await self._lists.opponents(me.id, body.match) if body.match else []
            other, may_ask = body.player, any(each.id == body.player for each in met)
        else:
            raise Refusal("bad_message", "A friend is named by one of the fields `code` and `player`.")
        await self._friendships.add(me.profile, other, address, may_ask)

    @route("DELETE", "/api/me/friends/{player}", 204)
    async def remove(self, me: SignedIn, player: str) -> None:
        """Ends a friendship, or declines or withdraws a request."""
        await self._friendships.end(me.id, player)

    @route("GET", "/api/friend-links/{code}")
    async def link(self, code: str) -> Person:
        """Whose friend link this is."""
        return await self._friendships.owner_of(cleaning.key(code).lower())

    @route("GET", "/api/me/opponents/{match}")
    async def opponents(self, me: SignedIn, match: str) -> Opponents:
        """The other people in one of the player's matches."""
        return Opponents(await self._lists.opponents(me.id, match))

    @route("GET", "/api/me/invitations")
    async def invitations(self, me: SignedIn) -> Invitations:
        """The player's open challenges, and the friend requests that wait for them."""
        return Invitations(
            await self._challenges.of(me.id), await self._lists.requests(me.id), self._clock.now()
        )

    @route("POST", "/api/me/challenges", 201)
    async def challenge(self, me: SignedIn, body: NewChallenge, address: Address) -> Challenge:
        """Challenges a friend to a match for two, live or slow."""
        return await self._challenges.send(
            me.profile, body.player, body.game, body.options or {}, body.turn_seconds, address
        )

    @route("POST", "/api/me/challenges/{challenge}/accept")
    async def accept(self, me: SignedIn, challenge: str, address: Address) -> Accepted:
        """Starts the match. Asking again gives the same one."""
        return Accepted(await self._challenges.accept(me.profile, challenge, address))

    @route("DELETE", "/api/me/challenges/{challenge}", 204)
    async def decline(self, me: SignedIn, challenge: str) -> None:
        """Declines a challenge, or withdraws one."""
        await self._challenges.decline(me.profile, challenge)
