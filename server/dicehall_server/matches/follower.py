"""All that a room knows about a socket."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from dicehall_server.matches.room import Room


class Link(Protocol):
    """One WebSocket. No call waits or raises, and none calls back before it returns."""

    def send(self, message: bytes) -> None:
        """Send a text frame. A socket that has fallen too far behind is closed instead."""

    def send_all(self, messages: tuple[bytes, ...]) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


class Follower:
    __slots__ = ("claim", "closed", "link", "player_id", "room")

    def __init__(self, link: Link) -> None:
        self.link = link
        self.player_id = ""
        self.room: Room | None = None
        self.claim = ""
        """The last of its player's seat claims that it was shown."""
        self.closed = False
