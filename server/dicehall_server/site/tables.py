from sqlalchemy import BigInteger, Column, Integer, Table, Text

from dicehall_server.storage.database.schema import metadata

site_notices = Table(
    "site_notices",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("starts", BigInteger, nullable=False),
    Column("ends", BigInteger),
)
site_invitations = Table(
    "site_invitations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code_hash", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("places", Integer, nullable=False),
    Column("used", Integer, nullable=False),
    Column("expires", BigInteger, nullable=False),
)
