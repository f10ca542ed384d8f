"""Whom each archived match names."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Text

revision = "0005_archived_names"
down_revision = "0004_slow_offers"


def upgrade() -> None:
    op.create_table(
        "archived_names",
        Column("match_id", Text, ForeignKey("archived_matches.id", ondelete="CASCADE"), primary_key=True),
        Column("person", Text, primary_key=True),
        Column("account_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    )
