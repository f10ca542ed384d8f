"""A match's record: its state and all its events, as anyone who has its id can fetch it."""

import msgspec

from dicehall_engine import view
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import Events, MatchState, replay
from dicehall_server.runtime.recent import Recent

RECORD_FORMAT = 1


class Downloads:
    def __init__(self, recent: Recent) -> None:
        self._recent = recent

    async def record(self, room: Room) -> bytes:
        async def work() -> bytes:
            events: Events = []
            state = await replay(MatchState(), await room.records(), events)
            shown = view.state(state.need_table())
            return msgspec.json.encode(
                {
                    "format": RECORD_FORMAT,
                    "match": room.id,
                    "seq": state.seq,
                    "state": shown,
                    "events": events,
                }
            )

        return await self._recent.answer(("record", room.id, room.state.head), 60, work)
