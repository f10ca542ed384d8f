"""The server's push key, the devices that asked for pushes, and what waits to be sent to them."""

from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer, Table, Text

from dicehall_server.storage.database.schema import metadata

push_keys = Table(
    "push_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private_key", Text, nullable=False),
)
push_devices = Table(
    "push_devices",
    metadata,
    Column("id", Text, primary_key=True, doc="The hash of the endpoint"),
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("token_hash", Text, nullable=False, doc="Signing this token out ends the pushes"),
    Column("subscription", JSON, nullable=False),
    Column("saved_at", BigInteger, nullable=False),
    Column("paid_until", BigInteger, nullable=False, doc="Each push moves it on, which limits their rate"),
    Column("invite_after", BigInteger, index=True, doc="Null unless it wants to hear of waiting players"),
)
pending_pushes = Table(
    "pending_pushes",
    metadata,
    Column("device_id", Text, ForeignKey("push_devices.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("due", BigInteger, nullable=False, index=True),
    Column("expires", BigInteger, nullable=False),
    Column("about_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), index=True, doc="Whom it names"),
)
