"""A tournament's row is locked for every change to it, its entries or its tables."""

from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer, Table, Text

from dicehall_server.storage.database.schema import metadata

tournaments = Table(
    "tournaments",
    metadata,
    Column("code", Text, primary_key=True),
    Column("organiser_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    Column(
        "occasion",
        Text,
        unique=True,
        doc="Of a public one: its start and its schedule, so that it is made once",
    ),
    Column("status", Text, nullable=False, index=True),
    Column("terms", JSON, nullable=False),
    Column("progress", JSON, nullable=False),
    Column("version", Integer, nullable=False),
    Column("due", BigInteger, index=True),
    Column("changed_at", BigInteger, nullable=False, index=True),
)
tournament_entries = Table(
    "tournament_entries",
    metadata,
    Column("code", Text, ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
    Column("player", Text, primary_key=True),
    Column(
        "account_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True, doc="Until it goes"
    ),
    Column("given_name", Text, doc="By the organiser, in place of the profile's"),
    Column("state", Text, nullable=False),
    Column("number", Integer, nullable=False, doc="Grows in the order of entry"),
    Column("lot", Integer, nullable=False),
)
tournament_tables = Table(
    "tournament_tables",
    metadata,
    Column("code", Text, ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match_id", Text, nullable=False),
    Column("players", JSON, nullable=False),
    Column("bots", JSON, nullable=False),
    Column("scores", JSON(none_as_null=True)),
    Column("losses", JSON(none_as_null=True)),
    Column("judge_at", BigInteger, index=True, doc="While its moves have yet to be judged for best play"),
)
