"""A socket, as use cases see it: where it comes from, and the room that it follows."""

from dicehall_server.matches.room import Room
from dicehall_server.matches.state import not_seated
from dicehall_server.matches.viewer import Link, Viewer
from dicehall_server.runtime.limits import Address


class Follower(Viewer):
    __slots__ = ("address", "claim", "closed", "room", "visible")

    def __init__(self, link: Link, address: Address) -> None:
        super().__init__(link)
        self.address = address
        self.room: Room | None = None
        self.claim = ""
        """The last of its player's seat claims that it was shown."""
        self.closed = False
        self.visible = True

    def need_room(self) -> Room:
        if self.room is None:
            raise not_seated()
        return self.room

    def dismissed(self) -> None:
        self.room = None
