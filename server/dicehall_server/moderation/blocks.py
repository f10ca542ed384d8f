"""Blocks. One player makes a block, and it keeps both from sitting down with the other."""

from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, or_, select

from dicehall_engine import Refusal
from dicehall_server.moderation.audit import name_of
from dicehall_server.moderation.lookups import is_player_id, need_account
from dicehall_server.moderation.name_filter import NameFilter
from dicehall_server.moderation.tables import blocks
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.events import Steps
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into
from dicehall_server.storage.database.sharing import SharedReads

MOST_BLOCKS = 200

_row = blocks.c
_PLAYERS = bindparam("players", type_=_row.player_id.type, expanding=True)
_BLOCKERS = select(_row.player_id).where(_row.player_id.in_(_PLAYERS)).distinct()
_AMONG = select(_row.player_id, _row.other_id).where(
    _row.player_id.in_(_PLAYERS), _row.other_id.in_(_PLAYERS)
)


class Block(Struct):
    id: str
    name: str
    since: int


def blocked_with(connection: Connection, player: str) -> set[str]:
    """Everyone whom the player has blocked, or who has blocked them."""
    query = select(_row.player_id, _row.other_id).where(
        or_(_row.player_id == player, _row.other_id == player)
    )
    return {each for pair in connection.execute(query) for each in pair} - {player}


def _kept_apart(connection: Connection, groups: list[set[str]]) -> list[set[frozenset[str]]]:
    """Few players have blocked anyone, so one query answers for most groups."""
    blockers = set(connection.scalars(_BLOCKERS, {"players": list(set().union(*groups))}))
    return [
        set(map(frozenset, connection.execute(_AMONG, {"players": list(group)})))
        if group & blockers
        else set()
        for group in groups
    ]


class Blocks:
    def __init__(self, database: Database, names: NameFilter, clock: Clock) -> None:
        self._database, self._names, self._clock = database, names, clock
        self._reads = SharedReads(database, _kept_apart)
        self.made: Steps[[str, str]] = Steps()
        """Run with who blocked and whom, for features that link the two."""

    async def among(self, players: Collection[str]) -> set[frozenset[str]]:
        """The pairs of these players that a block keeps apart."""
        return await self._reads.add(set(players)) if len(players) > 1 else set()

    async def check_company(self, player: str, others: Collection[str]) -> None:
        """The refusal does not say who blocked whom."""
        if any(player in pair for pair in await self.among({player, *others})):
            raise Refusal("blocked", "A block keeps you and one of these players from playing together.")

    async def of(self, player: str) -> list[Block]:
        query = select(_row.other_id, name_of(_row.other_id), _row.since).where(_row.player_id == player)
        rows = await self._database.read(lambda db: db.execute(query.order_by(_row.since.desc())).all())
        return [Block(id, self._names.shown(id, name), since) for id, name, since in rows]

    async def add(self, player: str, other: str) -> None:
        if other == player:
            raise Refusal("bad_message", "You cannot block yourself.")

        def work(connection: Connection) -> None:
            need_account(connection, player)
            need_account(connection, other)
            block = {"player_id": player, "other_id": other, "since": self._clock.now()}
            connection.execute(insert_into(connection, blocks).on_conflict_do_nothing(), block)
            held = select(func.count()).where(_row.player_id == player)
            if connection.execute(held).scalar_one() > MOST_BLOCKS:
                raise Refusal("too_many_blocks", f"You can block {MOST_BLOCKS} players. Unblock one first.")

        await self._database.write(work)
        await self.made.run(player, other)

    async def remove(self, player: str, other: str) -> None:
        if is_player_id(other):
            block = blocks.delete().where(_row.player_id == player, _row.other_id == other)
            await self._database.write(lambda connection: connection.execute(block))
