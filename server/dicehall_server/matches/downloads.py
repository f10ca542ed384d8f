"""A match's record: its state and all its events, as anyone who has its id can fetch it.

Events only ever follow one another, so each is encoded once. Everyone who fetches a match shares those
pieces, however often it has moved between their requests and however slowly they read.
"""

import asyncio
import contextlib
from weakref import WeakValueDictionary

import msgspec
from cachetools import TTLCache

from dicehall_engine import view
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import Events, MatchState, replay

RECORD_FORMAT = 1
MOST_BYTES = 32 << 20
KEEP_SECONDS = 60
STATE_BYTES = 16_384
"""Counted for each match beside its events."""
PIECE_BYTES = 16_384
BATCH = 200
"""Records whose events are held as objects at one time."""


class _Transcript:
    """A match's events up to `state`, as the inside of a JSON array."""

    def __init__(self) -> None:
        self.state = MatchState()
        self.pieces: list[bytes] = []
        self.lock = asyncio.Lock()

    async def catch_up(self, room: Room) -> None:
        known = self.state
        records = await room.records(max(known.length - 1, 0))
        if known.length and records and records[0].startswith(known.head):
            del records[0]
        elif known.length:
            # A failover has lost the end of the log that was read before.
            self.state, self.pieces = MatchState(), []
            records = await room.records()
        for start in range(0, len(records), BATCH):
            events: Events = []
            self.state = await replay(self.state, records[start : start + BATCH], events)
            if events:
                self._add(msgspec.json.encode(events)[1:-1])

    def _add(self, events: bytes) -> None:
        if not self.pieces:
            self.pieces.append(events)
        elif len(self.pieces[-1]) < PIECE_BYTES:
            self.pieces[-1] += b"," + events
        else:
            self.pieces.append(b"," + events)


class _Record(list[bytes]):
    """Keeps its transcript in use, so that a later fetch makes no second copy while this one is sent."""

    transcript: _Transcript


class Downloads:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[str, _Transcript] = WeakValueDictionary()
        self._kept: TTLCache[str, _Transcript] = TTLCache(
            MOST_BYTES, KEEP_SECONDS, getsizeof=lambda kept: sum(map(len, kept.pieces)) + STATE_BYTES
        )

    async def record(self, room: Room) -> list[bytes]:
        """Pieces that join to make its JSON."""
        self._kept.expire()
        transcript, asked = self._in_use.setdefault(room.id, _Transcript()), room.state
        async with transcript.lock:
            if transcript.state.head != asked.head:
                await transcript.catch_up(room)
                self._kept.pop(room.id, None)
                with contextlib.suppress(ValueError):  # It is larger than the whole cache.
                    self._kept[room.id] = transcript
            state = transcript.state
            shown = view.state(state.need_table())
            head = {"format": RECORD_FORMAT, "match": room.id, "seq": state.seq, "state": shown}
            record = _Record([msgspec.json.encode(head)[:-1] + b',"events":[', *transcript.pieces, b"]}"])
        record.transcript = transcript
        return record
