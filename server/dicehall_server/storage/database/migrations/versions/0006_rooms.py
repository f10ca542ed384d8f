"""Private rooms, their members and their all-time tables."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "0006_rooms"
down_revision = "0005_archived_names"


def upgrade() -> None:
    op.create_table(
        "rooms",
        Column("code", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("owner_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
        Column("game", Text, nullable=False),
        Column("setup", JSON, nullable=False),
        Column("locked", Boolean, nullable=False),
        Column("regulars", JSON, nullable=False),
        Column("removed", JSON, nullable=False),
        Column("changed_at", BigInteger, nullable=False),
        Column("used_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "room_members",
        Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
        Column(
            "player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
    )
    op.create_table(
        "room_rounds",
        Column("match_id", Text, primary_key=True),
        Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), nullable=False, index=True),
    )
    op.create_table(
        "room_totals",
        Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
        Column("occupant", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("name", Text, nullable=False),
        Column("played", Integer, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("rolls", Integer, nullable=False),
        Column("pips", Integer, nullable=False),
    )
