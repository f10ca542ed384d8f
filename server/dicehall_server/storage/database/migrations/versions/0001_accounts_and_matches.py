"""Accounts, other lasting documents, ended matches, their results, and the database's own id."""

import secrets

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, Text

revision = "0001_accounts_and_matches"
down_revision = None


def upgrade() -> None:
    marks = op.create_table(
        "marks", Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
    )
    op.bulk_insert(marks, [{"name": "id", "value": secrets.token_hex(8)}])
    op.create_table(
        "accounts",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("search_name", Text, nullable=False, index=True),
        Column("created_at", BigInteger, nullable=False),
        Column("seen_at", BigInteger, nullable=False),
        Column("expires", BigInteger, nullable=False, index=True),
        Column("document", LargeBinary, nullable=False),
    )
    op.create_table(
        "lasting_documents",
        Column("id", Text, primary_key=True),
        Column("expires", BigInteger, nullable=False, index=True),
        Column("document", LargeBinary, nullable=False),
    )
    op.create_table(
        "archived_matches",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("shown_at", BigInteger, nullable=False, index=True),
        Column("ending", LargeBinary, nullable=False),
        Column("ended_length", Integer, nullable=False),
        Column("length", Integer, nullable=False),
        Column("epilogue", LargeBinary, nullable=False),
        Column("log", LargeBinary, nullable=False),
    )
    op.create_table(
        "results",
        Column("match_id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("options", JSON),
        Column("origin", Text),
        Column("origin_id", Text),
        Column("started_at", BigInteger),
        Column("finished_at", BigInteger, nullable=False),
    )
    op.create_table(
        "result_seats",
        Column("match_id", Text, ForeignKey("results.match_id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("player_id", Text, ForeignKey("accounts.id", ondelete="SET NULL")),
        Column("finished_at", BigInteger, nullable=False),
        Column("name", Text, nullable=False),
        Column("bot", Boolean, nullable=False),
        Column("rank", Integer, nullable=False),
        Column("forfeited", Boolean, nullable=False),
        Index("result_seats_by_player", "player_id", "finished_at", "match_id"),
    )
    op.create_table(
        "totals",
        Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
        Column("game", Text, primary_key=True),
        Column("played", Integer, nullable=False),
        Column("won", Integer, nullable=False),
    )
