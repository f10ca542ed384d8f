"""Matches that play themselves with nobody connected. A process plays only a few of them at a time."""

from dicehall_server.matches.room import Room
from dicehall_server.runtime.clock import MINUTE, SECOND

LONGEST = 30 * MINUTE
"""Of playing with no sign of anyone: more than Ludo needs, and an end to boards that take days."""


class Unobserved:
    def __init__(self, most: int, bot_delay: int) -> None:
        self._most, self._lapse = most, 2 * bot_delay + 5 * SECOND
        self._playing: dict[str, tuple[int, int]] = {}
        """For each match, when it took its place and when it last played."""

    def may_play(self, room: Room, now: int) -> bool:
        seating = room.state.need_table().seating
        if room.audience.presence.anyone or any(not seating.occupant(seat).auto for seat in seating.humans):
            self.forget(room)
            return True
        if room.id not in self._playing:
            self._playing = {match: at for match, at in self._playing.items() if now - at[1] < self._lapse}
            if len(self._playing) >= self._most:
                return False
        since, _ = self._playing.pop(room.id, (now, now))
        if now - since > LONGEST:
            return False
        self._playing[room.id] = since, now
        return True

    def forget(self, room: Room) -> None:
        self._playing.pop(room.id, None)
