"""An asyncio client for Dicehall, for bots and tools. See docs/python-client.md."""

from dicehall_client.client import Client, Refused, connect
from dicehall_client.link import Disconnected
from dicehall_client.state import Fixture, Move, Seat, State, Turn, Update

__all__ = [
    "Client",
    "Disconnected",
    "Fixture",
    "Move",
    "Refused",
    "Seat",
    "State",
    "Turn",
    "Update",
    "connect",
]
