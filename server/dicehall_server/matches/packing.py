"""An ended match's log, made small: a format byte, then deflated MessagePack.

A roll or a move keeps only what a replay needs, and comes back with a blank id and the time of the record
before it. Every other record, and the last one, comes back as it was.
"""

import logging
import zlib

import msgspec

from dicehall_engine import facts
from dicehall_server.matches import records
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.live.store import ID_LENGTH

log = logging.getLogger(__name__)

FORMAT = 1

_DECIDERS = (facts.PLAYER, facts.TIMEOUT, facts.AUTO)
_WHOLE, _ROLL, _MOVE = range(3)
_BLANK_ID = b"0" * ID_LENGTH


class _Packed(msgspec.Struct, array_like=True):
    steps: list[tuple[int, int, int, int]]
    """For each record: its kind, the die or token, who decided, and how many hex digits its nonce has."""
    whole: list[bytes]
    nonces: bytes
    """All their digits in a row. They are random, so they go where they cannot spoil the rest's packing."""


def pack_log(log: list[bytes]) -> bytes:
    steps, whole, nonces = [], [], []
    for position, record in enumerate(log, 1):
        entry = _plain_decision(record) if position < len(log) else None
        if isinstance(entry, facts.Roll):
            steps.append((_ROLL, entry.die, _DECIDERS.index(entry.by), len(entry.nonce)))
            nonces.append(entry.nonce)
        elif isinstance(entry, facts.Move):
            steps.append((_MOVE, entry.token, _DECIDERS.index(entry.by), 0))
        else:
            steps.append((_WHOLE, 0, 0, 0))
            whole.append(record)
    digits = "".join(nonces)
    packed = msgspec.msgpack.encode(_Packed(steps, whole, bytes.fromhex(digits + "0" * (len(digits) % 2))))
    return bytes([FORMAT]) + zlib.compress(packed)


def unpack_log(stored: bytes) -> list[bytes]:
    if stored[0] > FORMAT:
        log.error("A match is packed in format %d, from a newer Dicehall", stored[0])
        raise Unavailable
    packed = msgspec.msgpack.decode(zlib.decompress(stored[1:]), type=_Packed)
    whole, digits = iter(packed.whole), packed.nonces.hex()
    unpacked, at, used = [], 0, 0
    for kind, value, by, length in packed.steps:
        if kind == _WHOLE:
            unpacked.append(record := next(whole))
            at = records.unpack(record)[1]
            continue
        nonce, used = digits[used : used + length], used + length
        entry = facts.Roll(value, nonce, _DECIDERS[by]) if kind == _ROLL else facts.Move(value, _DECIDERS[by])
        unpacked.append(records.pack(_BLANK_ID, at, entry))
    return unpacked


def _plain_decision(record: bytes) -> facts.Roll | facts.Move | None:
    """None also for one that holds more than this release knows of."""
    id, at, entry = records.unpack(record)
    if isinstance(entry, facts.Roll | facts.Move) and entry.by in _DECIDERS:
        return entry if records.pack(id, at, entry) == record else None
    return None
