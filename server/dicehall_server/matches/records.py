"""What a match's log holds. A record is a 12-character id, then JSON `[format, time, kind, fields]`.

Kinds and fields are stored by name: add fields with defaults, and never rename either.
"""

import itertools
import logging
import os
import secrets

import msgspec
from msgspec import Struct

from dicehall_engine import facts
from dicehall_engine.gathering import Gathering
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.live.store import ID_LENGTH

log = logging.getLogger(__name__)

FORMAT = 1


class Origin(Struct, frozen=True, omit_defaults=True):
    """What made a match. A rematch has the origin of the match before it."""

    kind: str
    id: str | None = None


QUEUE, ROOM = Origin("queue"), Origin("room")


class Opening(Struct, frozen=True):
    """The match is made. `claims` are the seat claims that it confirms."""

    setup: Setup
    seats: tuple[Seat | None, ...]
    claims: tuple[str, ...] = ()
    code: str | None = None
    host: int = 0
    """The host's seat, or -1 if nobody is seated."""
    origin: Origin | None = None
    """By default a room if the match is private, and else a queue."""
    gathering: Gathering | None = None
    """By default a new one, if there is a code."""


class Admission(Struct, frozen=True):
    """A player sits down, which confirms their claim."""

    sit: facts.Sit
    claim: str


class Arrival(Struct, frozen=True):
    """As an admission, to a chosen seat."""

    take: facts.Take
    claim: str


class Void(Struct, frozen=True):
    """This claim will never be confirmed. It can come before the opening."""

    claim: str


class Keep(Struct, frozen=True, omit_defaults=True):
    """Someone was connected to the waiting room. Or, if `resting`, play waits until someone connects."""

    resting: bool = False


class Settled(Struct, frozen=True):
    """The end of the match is recorded, in the archive or in its players' histories."""


class Agreed(Struct, frozen=True):
    """The rematch vote is closed: these seats play `match`. With no seats it is off.

    Or the room goes back to its `lobby`, where these seats are taken already and the others are kept.
    """

    match: str
    seats: tuple[int, ...]
    lobby: bool = False


class Erased(Struct, frozen=True):
    """This account has gone, and its name goes from the table. The records before are rewritten too."""

    account: str


Bookkeeping = Void | Keep | Settled | Agreed
"""Records that clients never see, and that `seq` does not count."""
Entry = facts.Fact | Opening | Admission | Arrival | Erased | Bookkeeping

_KINDS: dict[str, type] = {
    "opening": Opening,
    "admission": Admission,
    "arrival": Arrival,
    "void": Void,
    "keep": Keep,
    "settled": Settled,
    "agreed": Agreed,
    "erased": Erased,
    "sit": facts.Sit,
    "take": facts.Take,
    "swap": facts.Swap,
    "set_host": facts.SetHost,
    "stand_up": facts.StandUp,
    "set_rules": facts.SetRules,
    "set_room": facts.SetRoom,
    "leave": facts.Leave,
    "roll": facts.Roll,
    "move": facts.Move,
    "set_auto": facts.SetAuto,
    "set_paused": facts.SetPaused,
    "start_clock": facts.StartClock,
    "extend_clock": facts.ExtendClock,
    "call_time": facts.CallTime,
    "ask_rematch": facts.AskRematch,
    "next_match": facts.NextMatch,
    "close": facts.Close,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_DECODERS: dict[str, msgspec.json.Decoder[Entry]] = {
    name: msgspec.json.Decoder(kind) for name, kind in _KINDS.items()
}
_envelope = msgspec.json.Decoder(tuple[int, int, str, msgspec.Raw])
_encode = msgspec.json.Encoder().encode

# Ids need only differ between rival records of one log, and each process counts from its own random start.
_ids = itertools.count(secrets.randbits(47))


def _count_afresh() -> None:
    global _ids
    _ids = itertools.count(secrets.randbits(47))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_count_afresh)


def new_id() -> bytes:
    return b"%012x" % next(_ids)


def pack(id: bytes, at: int, entry: Entry) -> bytes:
    return id + _encode((FORMAT, at, _NAMES[type(entry)], entry))


def unpack(record: bytes) -> tuple[bytes, int, Entry]:
    format, at, kind, fields = _envelope.decode(record[ID_LENGTH:])
    if format > FORMAT or kind not in _DECODERS:
        log.error("A match has a record (format %d, %r) from a newer Dicehall", format, kind)
        raise Unavailable
    return record[:ID_LENGTH], at, _DECODERS[kind].decode(fields)
