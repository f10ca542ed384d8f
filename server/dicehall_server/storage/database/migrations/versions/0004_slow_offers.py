"""Turn-a-day rooms that are open to strangers."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Text

revision = "0004_slow_offers"
down_revision = "0003_moderation"


def upgrade() -> None:
    op.create_table(
        "slow_offers",
        Column("match_id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("game", Text, nullable=False),
        Column("opened_at", BigInteger, nullable=False, index=True),
    )
