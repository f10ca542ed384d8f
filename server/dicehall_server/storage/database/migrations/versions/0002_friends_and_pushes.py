"""Friends, challenges and Web Push."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Integer, Text

revision = "0002_friends_and_pushes"
down_revision = "0001_accounts_and_matches"


def _account() -> ForeignKey:
    return ForeignKey("accounts.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "friend_links",
        Column("player_id", Text, _account(), primary_key=True),
        Column("other_id", Text, _account(), primary_key=True, index=True),
        Column("made_at", BigInteger, nullable=False),
    )
    op.create_table(
        "friend_settings",
        Column("player_id", Text, _account(), primary_key=True),
        Column("code", Text, nullable=False, unique=True),
        Column("hidden", Boolean, nullable=False),
    )
    op.create_table(
        "challenges",
        Column("sender_id", Text, _account(), primary_key=True),
        Column("recipient_id", Text, _account(), primary_key=True, index=True),
        Column("id", Text, nullable=False, unique=True),
        Column("game", Text, nullable=False),
        Column("options", JSON, nullable=False),
        Column("turn_seconds", Float, nullable=False),
        Column("expires", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "push_keys",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("private_key", Text, nullable=False),
    )
    op.create_table(
        "push_devices",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, _account(), nullable=False, index=True),
        Column("token_hash", Text, nullable=False),
        Column("subscription", JSON, nullable=False),
        Column("saved_at", BigInteger, nullable=False),
        Column("paid_until", BigInteger, nullable=False),
        Column("invite_after", BigInteger, index=True),
    )
    op.create_table(
        "pending_pushes",
        Column("device_id", Text, ForeignKey("push_devices.id", ondelete="CASCADE"), primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("text", Text, nullable=False),
        Column("path", Text, nullable=False),
        Column("due", BigInteger, nullable=False, index=True),
        Column("expires", BigInteger, nullable=False),
    )
