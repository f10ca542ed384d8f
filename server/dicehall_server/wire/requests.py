"""What clients send, and how it is read."""

import re
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from dicehall_engine import Refusal

PROTOCOL = 1

Ref = Annotated[str, Meta(max_length=64)] | Annotated[int, Meta(ge=-(2**53), le=2**53)]
Number = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Word = Annotated[str, Meta(max_length=200)]
Nonce = Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,32}\Z")]
EmoteName = Literal["hello", "good_luck", "nice", "oops", "wow", "hurry", "thanks", "good_game"]


class Message(Struct, tag_field="type", tag=str.lower, kw_only=True, gc=False):
    ref: Ref | None = None


class Hello(Message):
    protocol: Number
    token: Word | None = None
    name: str | None = None
    program: bool = False


class Queue(Message):
    game: Word
    players: Number
    options: dict[str, Any] | None = None


class Unqueue(Message):
    pass


class Create(Message):
    game: Word
    players: Number
    options: dict[str, Any] | None = None
    turn_seconds: float | None = None
    name: Word | None = None
    lobby: bool = False
    offer: bool = False


class Join(Message):
    code: Word
    lobby: bool = False


class TakeSeat(Message, tag="take_seat"):
    code: Word
    seat: Number


class Reopen(Message):
    code: Word


class AddSeat(Message, tag="add_seat"):
    name: Word
    seat: Number | None = None


class MoveSeat(Message, tag="move_seat"):
    seat: Number
    to: Number


class SetBot(Message, tag="set_bot"):
    seat: Number
    level: Word | None = None


class SetHost(Message, tag="set_host"):
    seat: Number


class StandUp(Message, tag="stand_up"):
    pass


class SetRules(Message, tag="set_rules"):
    game: Word
    players: Number
    options: dict[str, Any] | None = None
    turn_seconds: float | None = None


class SetRoom(Message, tag="set_room"):
    name: Word | None = None
    locked: bool | None = None
    readmit: bool = False


class Fill(Message):
    level: Word | None = None


class Watch(Message):
    match: Word | None = None
    code: Word | None = None


class Unwatch(Message):
    pass


class Leave(Message):
    match: Word | None = None


class Roll(Message):
    turn: Number
    nonce: Nonce | None = None


class Move(Message):
    turn: Number
    token: Number


class Resume(Message):
    pass


class Rematch(Message):
    pass


class Emote(Message):
    emote: EmoteName


class Pause(Message):
    pass


class Unpause(Message):
    anyway: bool = False


class SetAuto(Message, tag="set_auto"):
    seat: Number


class Remove(Message):
    seat: Number


class Visibility(Message):
    visible: bool


class Track(Message):
    tournament: Word | None = None


class Ping(Message):
    pass


Request = (
    Hello
    | Queue
    | Unqueue
    | Create
    | Join
    | TakeSeat
    | Reopen
    | AddSeat
    | MoveSeat
    | SetBot
    | SetHost
    | StandUp
    | SetRules
    | SetRoom
    | Fill
    | Watch
    | Unwatch
    | Leave
    | Roll
    | Move
    | Resume
    | Rematch
    | Emote
    | Pause
    | Unpause
    | SetAuto
    | Remove
    | Visibility
    | Track
    | Ping
)

_TYPES = ", ".join(kind.__struct_config__.tag for kind in get_args(Request))
_decode = msgspec.json.Decoder(Request).decode
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*(?:"|\\?\Z)', re.DOTALL)


class _JustRef(Struct):
    ref: Ref | None = None


def read(data: bytes, deepest: int) -> Request:
    check_depth(data, deepest)
    try:
        request: Request = _decode(data)
    except msgspec.ValidationError as error:
        if str(error).endswith("`$.type`"):
            raise Refusal("bad_message", f"The field `type` must be one of: {_TYPES}.") from None
        raise Refusal("bad_message", f"{str(error)[:200]}.") from None
    except ValueError as error:
        raise Refusal("bad_message", f"A message is one JSON object: {error}.") from None
    return request


def ref_of(data: bytes) -> str | int | None:
    """The `ref` of a message that was refused unread, if it has a sound one."""
    try:
        return msgspec.json.decode(data, type=_JustRef).ref
    except (ValueError, RecursionError):
        return None


def check_depth(data: bytes, deepest: int) -> None:
    if data.count(b"[") + data.count(b"{") <= deepest:
        return
    depth = 0
    for byte in _STRING.sub(b"", data):
        depth += (byte in b"[{") - (byte in b"]}")
        if depth > deepest:
            raise Refusal("bad_message", f"The message is nested more than {deepest} levels deep.")
