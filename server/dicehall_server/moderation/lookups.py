"""Checks on what a request names or says, shared by the console's routes and the command."""

import re

from sqlalchemy import Connection, select

from dicehall_engine import Refusal
from dicehall_server.accounts.database_documents import accounts

LONGEST_TEXT = 500

_PLAYER_ID = re.compile(r"[0-9a-f]{16}")


def is_player_id(text: str) -> bool:
    return _PLAYER_ID.fullmatch(text) is not None


def need_account(connection: Connection, player: str) -> str:
    """Gives its name. In a transaction, the account then stays until that ends."""
    query = select(accounts.c.name).where(accounts.c.id == player).with_for_update(key_share=True, read=True)
    name: str | None = connection.scalar(query) if is_player_id(player) else None
    if name is None:
        raise Refusal("not_found", "No player has this id. The account may have been deleted.")
    return name


def one_line(typed: str, field: str, needed: bool = True) -> str:
    """A reason or a note. It is stored as typed, apart from its spacing, and made safe where it is shown."""
    line = " ".join(typed.replace("\0", " ").encode(errors="replace").decode().split())
    if len(line) > LONGEST_TEXT:
        raise Refusal("bad_message", f"The {field} takes at most {LONGEST_TEXT} characters, not {len(line)}.")
    if needed and not line:
        raise Refusal("bad_message", f"Give a {field}.")
    return line
