"""Ratings. A board is a league, `people` or `programs`, in one week or over all time."""

from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Float, ForeignKey, Index, Integer, Table, Text

from dicehall_server.runtime.clock import DAY
from dicehall_server.storage.database.schema import metadata

PEOPLE, PROGRAMS = "people", "programs"
ALL_TIME = 0
WEEK = 7 * DAY
_FIRST_MONDAY = 4 * DAY

ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("league", Text, primary_key=True),
    Column("week", Integer, primary_key=True),
    Column("mu", Float, nullable=False),
    Column("sigma", Float, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False, doc="What the last match did to `rating`"),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Index("ratings_in_order", "week", "league", "rating", "player_id"),
)
rating_bands = Table(
    "rating_bands",
    metadata,
    Column("week", Integer, primary_key=True),
    Column("league", Text, primary_key=True),
    Column("width", Integer, primary_key=True),
    Column("band", Integer, primary_key=True, doc="A rating divided by `width`, rounded down"),
    Column("players", Integer, nullable=False),
)


class Board(NamedTuple):
    week: int
    league: str

    def rows_of(self, table: Table) -> ColumnElement[bool]:
        return (table.c.week == self.week) & (table.c.league == self.league)


def week_of(time: int) -> int:
    """Weeks begin on Monday at 00:00 UTC."""
    return (time - _FIRST_MONDAY) // WEEK


def end_of(week: int) -> int:
    return _FIRST_MONDAY + (week + 1) * WEEK
