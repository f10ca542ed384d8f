"""Slow rooms that any stranger may join. A row only says where to look, and the match's log decides."""

import asyncio

from sqlalchemy import BigInteger, Column, Connection, ForeignKey, Select, Table, Text, func, select

from dicehall_engine import Refusal
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import HOUR, MINUTE, Clock
from dicehall_server.runtime.limits import Address, Window
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.policy import Policy
from dicehall_server.slow.holdings import SlowGlance, glance, people_in
from dicehall_server.slow.rules import MOST_OFFERS, OFFER, OFFERS_AN_HOUR
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import metadata

PAGE = 20
TIME_TO_OPEN = MINUTE
"""How long a row is kept for a match that does not exist yet."""

slow_offers = Table(
    "slow_offers",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("opened_at", BigInteger, nullable=False, index=True),
)
_row = slow_offers.c


class Offer(SlowGlance):
    code: str


class Offers:
    def __init__(self, database: Database, rooms: Rooms, policy: Policy, tasks: Tasks, clock: Clock) -> None:
        self._database, self._rooms, self._tasks, self._clock = database, rooms, tasks, clock
        self._policy = policy
        self._made = Window(clock, "offers", OFFERS_AN_HOUR, HOUR, "Many offers have come from your network.")

    async def post(self, player: str, address: Address, match: str, game: str) -> None:
        self._made.check(address)
        own = _row.player_id == player
        await self._standing(select(_row.match_id, _row.opened_at).where(own))
        offer = {"match_id": match, "player_id": player, "game": game, "opened_at": self._clock.now()}

        def insert(connection: Connection) -> None:
            connection.execute(slow_offers.insert(), offer)
            if connection.execute(select(func.count()).where(own)).scalar_one() > MOST_OFFERS:
                raise Refusal(
                    "rate_limited",
                    f"You can have {MOST_OFFERS} open offers. Leave one, or wait until it is taken.",
                    {"key": "slow.too_many_offers", "values": {"most": MOST_OFFERS}},
                )

        await self._database.write(insert)
        self._made.count(address)

    async def open_to(self, player: str | None, game: str) -> list[Offer]:
        """The oldest first, so that a flood of new ones hides nobody who was waiting."""
        query = select(_row.match_id, _row.opened_at).where(_row.player_id != (player or ""))
        query = query.where(_row.game == game) if game else query
        rooms = await self._standing(query.order_by(_row.opened_at).limit(PAGE))
        shunned = await self._shunned(player, rooms) if player else set()
        return [
            Offer(**glance(room), code=room.state.code or "")
            for room in rooms
            if shunned.isdisjoint(people_in(room)) and player not in room.state.removed
        ]

    def review(self, room: Room, before: MatchState) -> None:
        """If this is lost, the row goes when it is next read."""
        if room.state.origin == OFFER and before.status == "waiting" and not _stands(room.state):
            self._tasks.spawn(self._withdraw([room.id]))

    async def _shunned(self, player: str, rooms: list[Room]) -> set[str]:
        """The player, and those in these rooms whom a block keeps from them."""
        apart = await self._policy.kept_apart([player, *(each for room in rooms for each in people_in(room))])
        return {player}.union(*(pair for pair in apart if player in pair))

    async def _standing(self, query: Select[str, int]) -> list[Room]:
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        rooms = await asyncio.gather(*(self._rooms.open(match) for match, _ in rows))
        young = {match for match, opened_at in rows if self._clock.now() - opened_at < TIME_TO_OPEN}
        spent = [
            room.id
            for room in rooms
            if not _stands(room.state) and (room.state.table or room.id not in young)
        ]
        if spent:
            await self._withdraw(spent)
        return [room for room in rooms if _stands(room.state)]

    async def _withdraw(self, matches: list[str]) -> None:
        statement = slow_offers.delete().where(_row.match_id.in_(matches))
        await self._database.write(lambda connection: connection.execute(statement).close())


def _stands(state: MatchState) -> bool:
    return state.status == "waiting" and bool(state.need_table().seating.humans)
