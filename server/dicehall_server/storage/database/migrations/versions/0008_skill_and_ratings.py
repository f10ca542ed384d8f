"""Skill, ratings and rankings."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Integer, Text

revision = "0008_skill_and_ratings"
down_revision = "0007_site"


def _player() -> Column[str]:
    return Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "unscored_matches",
        Column("match_id", Text, ForeignKey("archived_matches.id", ondelete="CASCADE"), primary_key=True),
        Column("rated", Boolean, nullable=False),
        Column("due", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "careers",
        _player(),
        Column("career", JSON, nullable=False),
        Column("agreement", JSON, nullable=False),
        Column("suspicion", Float, index=True),
    )
    op.create_table(
        "ratings",
        _player(),
        Column("league", Text, primary_key=True),
        Column("week", Integer, primary_key=True),
        Column("mu", Float, nullable=False),
        Column("sigma", Float, nullable=False),
        Column("rating", Integer, nullable=False),
        Column("change", Integer, nullable=False),
        Column("played", Integer, nullable=False),
        Column("won", Integer, nullable=False),
    )
    op.create_index("ratings_in_order", "ratings", ["week", "league", "rating", "player_id"])
    op.create_table(
        "rating_bands",
        Column("week", Integer, primary_key=True),
        Column("league", Text, primary_key=True),
        Column("width", Integer, primary_key=True),
        Column("band", Integer, primary_key=True),
        Column("players", Integer, nullable=False),
    )
