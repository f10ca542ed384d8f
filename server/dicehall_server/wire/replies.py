"""What the server sends."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Struct

from dicehall_server.wire import shapes
from dicehall_server.wire.event_shapes import GameEvent
from dicehall_server.wire.marks import Shape
from dicehall_server.wire.requests import EmoteName
from dicehall_server.wire.shapes import GameName, Options
from dicehall_server.wire.shapes import Look as Look

Json = dict[str, Any]

encode = msgspec.json.Encoder().encode

# Close codes.
BINARY_FRAME = 1003
NOT_UTF8 = 1007
NOT_ALLOWED = 1008
TOO_LARGE = 1009
RESTARTING = 1012
AT_CAPACITY = 1013
NO_HELLO = 4000
TOO_FAR_BEHIND = 4001
SIGNED_OUT = 4002


class Identity(Struct, omit_defaults=True):
    id: str
    name: str
    look: Look
    public_name: str | None = None
    """What strangers see, if it is not `name`."""
    program: bool = False


class Wanted(Struct, frozen=True):
    """The kind of table that a queue fills."""

    game: GameName
    players: int
    options: Annotated[Json, Shape(Options)]


class Message(Struct, tag_field="type", tag=str.lower, gc=False):
    pass


class Welcome(Message, omit_defaults=True):
    player: Identity
    token: str
    now: int
    match: str | None
    ticket: Wanted | None
    paused: bool = False
    steer: bool = False


class Queued(Message):
    waiting: int
    players: int
    game: GameName
    options: Annotated[Json, Shape(Options)]


class Unqueued(Message):
    pass


class Unwatched(Message):
    pass


class Left(Message):
    match: str
    reason: Literal["left", "removed", "gone"]


class Pong(Message):
    now: int


class Snapshot(Message):
    match: str
    seq: int
    seat: int | None
    code: str | None
    state: Annotated[Json, Shape(shapes.State)]


class Update(Message):
    match: str
    seq: int
    events: list[Annotated[Json, Shape(GameEvent)]]
    patch: Annotated[Json, Shape(shapes.Patch)]


class Presence(Message, omit_defaults=True):
    match: str
    away: list[int]
    watchers: int
    host_away: bool = False


class Emote(Message):
    match: str
    seat: int
    emote: EmoteName


class Chances(Message):
    match: str
    seq: int
    chances: list[float]


class Outage(Message):
    active: bool


class Notification(Message):
    kind: str
    path: str
    name: str
    text: dict[str, str]


class Changed(Message):
    what: str


class TournamentChanged(Message, tag="tournament"):
    code: str
    version: int
    status: Literal["waiting", "playing", "finished"]


class Error(Message, omit_defaults=True):
    code: str
    message: str
    ref: str | int | None = None
    reason: Annotated[Json, Shape(shapes.Reason)] | None = None


Reply = (
    Welcome
    | Queued
    | Unqueued
    | Unwatched
    | Left
    | Pong
    | Snapshot
    | Update
    | Presence
    | Emote
    | Chances
    | Outage
    | Notification
    | Changed
    | TournamentChanged
    | Error
)
