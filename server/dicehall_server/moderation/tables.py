"""Moderation's tables. Whatever is about a player goes with their account."""

from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer, Table, Text, UniqueConstraint

from dicehall_server.storage.database.schema import metadata


def _account(name: str, ondelete: str = "CASCADE", key: bool = False) -> Column[str]:
    link = ForeignKey("accounts.id", ondelete=ondelete)
    return Column(name, Text, link, primary_key=key, index=not key, nullable=ondelete != "CASCADE")


staff = Table("staff", metadata, _account("player_id", key=True), Column("since", BigInteger, nullable=False))
staff_links = Table(
    "staff_links",
    metadata,
    Column("key_hash", Text, primary_key=True),
    Column("only_for", Text),
    Column("expires", BigInteger, nullable=False),
)
audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("via", Text, nullable=False),
    _account("actor_id", "SET NULL"),
    Column("action", Text, nullable=False),
    _account("player_id", "SET NULL"),
    Column("match_id", Text),
    Column("details", JSON, nullable=False),
)
suspensions = Table(
    "suspensions",
    metadata,
    _account("player_id", key=True),
    Column("reason", Text, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("until", BigInteger),
)
blocks = Table(
    "blocks",
    metadata,
    _account("player_id", key=True),
    Column("other_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("since", BigInteger, nullable=False),
)
player_reports = Table(
    "player_reports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    _account("reporter_id", "SET NULL"),
    _account("player_id"),
    Column("match_id", Text, nullable=False),
    Column("name", Text, nullable=False, doc="As it was shown in the match"),
    Column("cause", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("outcome", Text, nullable=False, index=True),
    UniqueConstraint("reporter_id", "player_id", "match_id"),
)
walkouts = Table(
    "walkouts",
    metadata,
    _account("player_id", key=True),
    Column("match_id", Text, primary_key=True),
    Column("at", BigInteger, nullable=False, index=True),
)
errands = Table(
    "errands",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("question", Text, nullable=False),
    Column("answer", Text),
)
process_figures = Table(
    "process_figures",
    metadata,
    Column("process", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("online", "matches", "waiting")),
)
period_figures = Table(
    "period_figures",
    metadata,
    Column("start", BigInteger, primary_key=True, autoincrement=False),
    *(
        Column(name, BigInteger, nullable=False)
        for name in ("online", "matches", "waits", "waited", "errors")
    ),
)
