"""Tournaments, their entries and their tables."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer, Text

revision = "0009_tournaments"
down_revision = "0008_skill_and_ratings"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("code", Text, primary_key=True),
        Column("organiser_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
        Column("occasion", Text, unique=True),
        Column("status", Text, nullable=False, index=True),
        Column("terms", JSON, nullable=False),
        Column("progress", JSON, nullable=False),
        Column("version", Integer, nullable=False),
        Column("due", BigInteger, index=True),
        Column("changed_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "tournament_entries",
        Column("code", Text, ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
        Column("player", Text, primary_key=True),
        Column("account_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
        Column("given_name", Text),
        Column("state", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("lot", Integer, nullable=False),
    )
    op.create_table(
        "tournament_tables",
        Column("code", Text, ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
        Column("round", Integer, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("match_id", Text, nullable=False),
        Column("players", JSON, nullable=False),
        Column("bots", JSON, nullable=False),
        Column("scores", JSON),
        Column("losses", JSON),
        Column("judge_at", BigInteger, index=True),
    )
