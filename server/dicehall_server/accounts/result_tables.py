"""Results and totals in the database. A result stays for as long as one of its players has an account."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from dicehall_server.storage.database.schema import metadata

# A result that came from a history document has no options, origin or start.
results = Table(
    "results",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", JSON),
    Column("origin", Text),
    Column("origin_id", Text),
    Column("started_at", BigInteger),
    Column("finished_at", BigInteger, nullable=False),
)
result_seats = Table(
    "result_seats",
    metadata,
    Column("match_id", Text, ForeignKey("results.match_id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="SET NULL")),
    Column("finished_at", BigInteger, nullable=False, doc="As in `results`, so that one index gives a page"),
    Column("name", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("forfeited", Boolean, nullable=False),
    Index("result_seats_by_player", "player_id", "finished_at", "match_id"),
)
totals = Table(
    "totals",
    metadata,
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
)
