"""Reads rankings. Equal ratings share a place, and suspended players are left out."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection, Row, Select, func, select

from dicehall_server.accounts.database_documents import accounts
from dicehall_server.friends.tables import friends_of
from dicehall_server.moderation.sanctions import suspended_at
from dicehall_server.ratings.bands import players_above
from dicehall_server.ratings.tables import ALL_TIME, PEOPLE, Board, end_of, ratings, week_of
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database

PAGE = 50
_row = ratings.c

Period = Literal["all", "week"]


class Ranked(Struct):
    place: int
    id: str
    name: str
    rating: int
    change: int
    """What the player's last match did to the rating."""
    played: int
    won: int


class Ranking(Struct):
    players: list[Ranked]
    """The first 50."""
    me: Ranked | None
    """The player who asks, if they are in this ranking."""
    ends_at: int | None
    """When a weekly ranking starts afresh."""


class Rankings:
    def __init__(self, database: Database, shown: Callable[[str, str], str], clock: Clock) -> None:
        self._database, self._shown, self._clock = database, shown, clock

    async def league(self, league: str, period: Period, player: str | None) -> Ranking:
        board, suspended = self._board(league, period), suspended_at(self._clock.now())
        unranked = suspended.subquery()
        # A lookup for each suspended player. As a join, a planner may walk the whole board instead.
        theirs = select(_row.rating).where(board.rows_of(ratings), _row.player_id == unranked.c.player_id)

        listed = _named().where(board.rows_of(ratings), _row.player_id.not_in(suspended))
        first = listed.order_by(_row.rating.desc(), _row.player_id.desc()).limit(PAGE)

        def read(connection: Connection) -> Ranking:
            me = None
            if player and (own := connection.execute(listed.where(_row.player_id == player)).first()):
                hidden = (
                    select(func.count()).select_from(unranked).where(theirs.scalar_subquery() > own.rating)
                )
                above = players_above(connection, board, own.rating) - connection.execute(hidden).scalar_one()
                me = self._ranked(own, 1 + above, player)
            return _ranking(board, self._placed(connection.execute(first).all(), player), me)

        return await self._database.read(read)

    async def among_friends(self, period: Period, player: str) -> Ranking:
        board = self._board(PEOPLE, period)
        circle = friends_of(player).union(select(accounts.c.id).where(accounts.c.id == player))
        included = _row.player_id.in_(circle) & _row.player_id.not_in(suspended_at(self._clock.now()))

        def read(connection: Connection) -> Ranking:
            # Sorted here, or the index on ratings would tempt a planner to walk the whole board.
            rows = connection.execute(_named().where(included)).all()
            own = [row for row in rows if Board(row.week, row.league) == board]
            ranked = self._placed(
                sorted(own, key=lambda row: (row.rating, row.player_id), reverse=True), player
            )
            return _ranking(board, ranked[:PAGE], next((each for each in ranked if each.id == player), None))

        return await self._database.read(read)

    async def export(self, player: str) -> list[dict[str, Any]]:
        query = select(ratings).where(_row.player_id == player)
        return await self._database.read(
            lambda connection: [row._asdict() for row in connection.execute(query)]
        )

    def _board(self, league: str, period: Period) -> Board:
        return Board(week_of(self._clock.now()) if period == "week" else ALL_TIME, league)

    def _placed(self, rows: Sequence[Row[Any]], reader: str | None) -> list[Ranked]:
        """For the first rows of a ranking."""
        places: dict[int, int] = {}
        return [
            self._ranked(row, places.setdefault(row.rating, at), reader) for at, row in enumerate(rows, 1)
        ]

    def _ranked(self, row: Row[Any], place: int, reader: str | None) -> Ranked:
        name = row.name if row.player_id == reader else self._shown(row.player_id, row.name)
        return Ranked(place, row.player_id, name, row.rating, row.change, row.played, row.won)


def _named() -> Select[Any]:
    return select(ratings, accounts.c.name).join(accounts)


def _ranking(board: Board, players: list[Ranked], me: Ranked | None) -> Ranking:
    return Ranking(players, me, None if board.week == ALL_TIME else end_of(board.week))
