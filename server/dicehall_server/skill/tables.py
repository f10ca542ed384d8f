"""The matches that wait to be scored, and each player's career."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Table, Text

from dicehall_server.storage.database.schema import metadata

unscored_matches = Table(
    "unscored_matches",
    metadata,
    Column("match_id", Text, ForeignKey("archived_matches.id", ondelete="CASCADE"), primary_key=True),
    Column("rated", Boolean, nullable=False),
    Column("due", BigInteger, nullable=False, index=True, doc="Moves on while a process works on the match"),
)
careers = Table(
    "careers",
    metadata,
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("career", JSON, nullable=False),
    Column("agreement", JSON, nullable=False, doc="`[agreed, choices]` for each of the last rated matches"),
    Column("suspicion", Float, index=True, doc="Null unless that agreement is implausible"),
)
