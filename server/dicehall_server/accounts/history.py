"""Finished matches, as their players' profiles remember them."""

from dicehall_server.accounts.profiles import Profiles
from dicehall_server.rooms.room import Room


async def record_result(profiles: Profiles, room: Room) -> None:
    """Any process may run this, more than once, for one match."""
