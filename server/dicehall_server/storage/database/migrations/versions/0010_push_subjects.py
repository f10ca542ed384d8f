"""Whom a waiting push names, and whether a challenge has gone back to the friend who first sent it."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false

revision = "0010_push_subjects"
down_revision = "0009_tournaments"


def upgrade() -> None:
    with op.batch_alter_table("pending_pushes") as table:
        table.add_column(Column("about_id", Text))
        table.create_foreign_key(
            "pending_pushes_about_id_link", "accounts", ["about_id"], ["id"], ondelete="CASCADE"
        )
    op.create_index("pending_pushes_by_about_id", "pending_pushes", ["about_id"])
    op.add_column("challenges", Column("returned", Boolean, nullable=False, server_default=false()))
