"""Whether this process can take on another match."""

from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.limits import Address, refuse


class Capacity:
    def __init__(self, rooms: Rooms, most: int) -> None:
        self._rooms, self._most = rooms, most

    def check(self, address: Address) -> None:
        if len(self._rooms) >= self._most:
            refuse("rooms", address, "This server has as many matches as it can take. Try again soon.")
