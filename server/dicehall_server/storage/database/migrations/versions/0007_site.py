"""The site's notices and invitations."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "0007_site"
down_revision = "0006_rooms"


def upgrade() -> None:
    op.create_table(
        "site_notices",
        Column("kind", Text, primary_key=True),
        Column("text", Text, nullable=False),
        Column("starts", BigInteger, nullable=False),
        Column("ends", BigInteger),
    )
    op.create_table(
        "site_invitations",
        Column("id", Text, primary_key=True),
        Column("code_hash", Text, nullable=False, unique=True),
        Column("label", Text, nullable=False),
        Column("places", Integer, nullable=False),
        Column("used", Integer, nullable=False),
        Column("expires", BigInteger, nullable=False),
    )
