"""Friendships and challenges in the database. Every row goes with the account of anyone whom it names."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Float,
    ForeignKey,
    Select,
    Table,
    Text,
    false,
    select,
)

from dicehall_server.accounts.database_documents import accounts
from dicehall_server.storage.database.schema import metadata


def _player(name: str, primary_key: bool = False, index: bool = False) -> Column[str]:
    owner = ForeignKey("accounts.id", ondelete="CASCADE")
    return Column(name, Text, owner, primary_key=primary_key, index=index, nullable=False)


# One row is a request, and a row each way is a friendship. So two requests that cross need no settling.
friend_links = Table(
    "friend_links",
    metadata,
    _player("player_id", primary_key=True),
    _player("other_id", primary_key=True, index=True),
    Column("made_at", BigInteger, nullable=False),
)
friend_settings = Table(
    "friend_settings",
    metadata,
    _player("player_id", primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("hidden", Boolean, nullable=False),
)
challenges = Table(
    "challenges",
    metadata,
    _player("sender_id", primary_key=True),
    _player("recipient_id", primary_key=True, index=True),
    Column("id", Text, nullable=False, unique=True, doc="Also the id of the match that it becomes"),
    Column("game", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("turn_seconds", Float, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
    Column("returned", Boolean, nullable=False, server_default=false(), doc="Its sender has accepted one"),
)


def friends_of(player: str) -> Select[tuple[str]]:
    """The ids of a player's friends, to run or to use as a subquery."""
    own, back = friend_links.alias(), friend_links.alias()
    returned = (back.c.player_id == own.c.other_id) & (back.c.other_id == own.c.player_id)
    return select(own.c.other_id).join(back, returned).where(own.c.player_id == player)


def between(left: Column[str], right: Column[str], one: str, other: str) -> ColumnElement[bool]:
    return ((left == one) & (right == other)) | ((left == other) & (right == one))


def lock_pair(connection: Connection, one: str, other: str) -> bool:
    """Puts what changes between two players in line, even a deletion. Gives whether both still exist."""
    both = select(accounts.c.id).where(accounts.c.id.in_((one, other))).order_by(accounts.c.id)
    return len(connection.execute(both.with_for_update(key_share=True)).all()) == 2
