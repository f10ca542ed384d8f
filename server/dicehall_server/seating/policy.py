"""What features may say about who sits where. Seating knows no feature: they subscribe here."""

from collections.abc import Callable, Collection

from dicehall_matchmaking.matchmaker import KeptApart, nobody_apart
from dicehall_server.matches.room import Room
from dicehall_server.runtime.events import Steps
from dicehall_server.runtime.limits import Address


class Policy:
    """A step is given the player's id first, and refuses by raising."""

    def __init__(self) -> None:
        self.arriving: Steps[[str]] = Steps()
        """At hello, with the player's lock held. It runs while the database is down too."""
        self.queueing: Steps[[str, Address]] = Steps()
        self.offering: Steps[[str, Address]] = Steps()
        """Before posting a turn-a-day room for strangers to join."""
        self.joining: Steps[[str, Collection[str]]] = Steps()
        """Before joining these people by choice: in a room, or in asking for a rematch."""
        self.left: Steps[[str, Room]] = Steps()
        """The player has given up a seat of their own will."""
        self.barred: Callable[[str], bool] = lambda player: False
        """Nothing seats such a player."""
        self.kept_apart: KeptApart = nobody_apart
        self.public_name: Callable[[str, str], str] = lambda player, name: name
