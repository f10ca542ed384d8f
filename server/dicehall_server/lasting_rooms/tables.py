"""A room's own log decides while it is kept. These rows list it, and bring it back afterwards."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from dicehall_server.storage.database.schema import metadata

rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("owner_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    Column("game", Text, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("regulars", JSON, nullable=False),
    Column("removed", JSON, nullable=False),
    Column("changed_at", BigInteger, nullable=False, doc="So that a late write cannot undo a newer one"),
    Column("used_at", BigInteger, nullable=False, index=True),
)
room_members = Table(
    "room_members",
    metadata,
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True, index=True),
)
room_rounds = Table(
    "room_rounds",
    metadata,
    Column("match_id", Text, primary_key=True, doc="What makes a round count once"),
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), nullable=False, index=True),
)
room_totals = Table(
    "room_totals",
    metadata,
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("occupant", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("played", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("rolls", Integer, nullable=False),
    Column("pips", Integer, nullable=False),
)
