"""All that an audience knows about a socket."""

from abc import ABC, abstractmethod
from typing import Protocol

from dicehall_server.wire import replies


class Link(Protocol):
    """One WebSocket. No call waits or raises, and none calls back before it returns."""

    def send(self, message: bytes) -> None:
        """Send a text frame. A socket that has fallen too far behind is closed instead."""

    def send_all(self, messages: tuple[bytes, ...]) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


class Viewer(ABC):
    __slots__ = ("link", "player_id")

    def __init__(self, link: Link) -> None:
        self.link = link
        self.player_id = ""

    def send(self, message: replies.Reply) -> None:
        self.link.send(replies.encode(message))

    @abstractmethod
    def dismissed(self) -> None:
        """The audience has let it go."""
