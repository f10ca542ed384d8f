"""Staff and their log, suspensions, blocks, reports on players, walkouts, and the console's figures."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer, Text, UniqueConstraint

revision = "0003_moderation"
down_revision = "0002_friends_and_pushes"


def _owner() -> Column[str]:
    return Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True)


def _mention(name: str) -> Column[str]:
    return Column(name, Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True)


def upgrade() -> None:
    op.create_table("staff", _owner(), Column("since", BigInteger, nullable=False))
    op.create_table(
        "staff_links",
        Column("key_hash", Text, primary_key=True),
        Column("only_for", Text),
        Column("expires", BigInteger, nullable=False),
    )
    op.create_table(
        "audit_log",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("at", BigInteger, nullable=False),
        Column("via", Text, nullable=False),
        _mention("actor_id"),
        Column("action", Text, nullable=False),
        _mention("player_id"),
        Column("match_id", Text),
        Column("details", JSON, nullable=False),
    )
    op.create_table(
        "suspensions",
        _owner(),
        Column("reason", Text, nullable=False),
        Column("since", BigInteger, nullable=False),
        Column("until", BigInteger),
    )
    op.create_table(
        "blocks",
        _owner(),
        Column("other_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("since", BigInteger, nullable=False),
    )
    op.create_table(
        "player_reports",
        Column("id", Integer, primary_key=True),
        Column("at", BigInteger, nullable=False),
        _mention("reporter_id"),
        Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
        *(Column(name, Text, nullable=False) for name in ("match_id", "name", "cause", "note")),
        Column("outcome", Text, nullable=False, index=True),
        UniqueConstraint("reporter_id", "player_id", "match_id"),
    )
    op.create_table(
        "walkouts",
        _owner(),
        Column("match_id", Text, primary_key=True),
        Column("at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "errands",
        Column("id", Text, primary_key=True),
        Column("at", BigInteger, nullable=False),
        Column("question", Text, nullable=False),
        Column("answer", Text),
    )
    op.create_table(
        "process_figures",
        Column("process", Text, primary_key=True),
        Column("at", BigInteger, nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("online", "matches", "waiting")),
    )
    op.create_table(
        "period_figures",
        Column("start", BigInteger, primary_key=True, autoincrement=False),
        *(
            Column(name, BigInteger, nullable=False)
            for name in ("online", "matches", "waits", "waited", "errors")
        ),
    )
