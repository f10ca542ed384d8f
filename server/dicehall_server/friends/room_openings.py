"""Tells a room's regulars that one of them has opened it again."""

from dicehall_server.accounts.profiles import Profiles
from dicehall_server.matches.room import Room
from dicehall_server.moderation.blocks import blocked_with
from dicehall_server.notifications.kinds import ROOM_OPENED
from dicehall_server.notifications.notifier import Notifier
from dicehall_server.runtime.clock import HOUR, Clock
from dicehall_server.storage.database.database import Database

RECENT = HOUR
"""A room that was in play this lately is between two rounds, and its regulars know of it."""


class RoomOpenings:
    def __init__(self, database: Database, profiles: Profiles, notifier: Notifier, clock: Clock) -> None:
        self._database, self._profiles, self._notifier, self._clock = database, profiles, notifier, clock

    async def announce(self, room: Room, opener: str) -> None:
        gathering = room.state.need_table().seating.need_gathering()
        absent = {each for each in gathering.regulars if each != opener and not room.state.takes_part(each)}
        if not absent or self._clock.now() - gathering.scored_at < RECENT:
            return
        profile = await self._profiles.documents.get(opener)
        for player in absent - await self._database.read(lambda connection: blocked_with(connection, opener)):
            if profile:
                self._notifier.notify(
                    player, ROOM_OPENED, f"/join/{room.state.code}", profile.name, about=opener
                )
