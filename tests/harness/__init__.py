"""Real servers on loopback, and players who talk to them."""

from tests.harness.clock import MovedClock
from tests.harness.player import Player, Refused, play_out, until
from tests.harness.postgres import PostgresServer
from tests.harness.processes import FreshServer, RedisServer, Server, free_port

__all__ = [
    "FreshServer",
    "MovedClock",
    "Player",
    "PostgresServer",
    "RedisServer",
    "Refused",
    "Server",
    "free_port",
    "play_out",
    "until",
]
