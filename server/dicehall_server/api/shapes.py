"""The shapes of the answers that routes build as plain dicts or keep encoded. See `wire/shapes.py`."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from dicehall_server.accounts.shop import Item
from dicehall_server.accounts.views import ResultView
from dicehall_server.wire.event_shapes import Decider, GameEvent
from dicehall_server.wire.marks import Shape
from dicehall_server.wire.shapes import (
    Decision,
    GameName,
    Jump,
    Level,
    Move,
    Options,
    OptionValue,
    Place,
    Reason,
    Seat,
    Seated,
    Setup,
    State,
)

Events = list[Annotated[object, Shape(GameEvent)]]


class Problem(TypedDict):
    """Why a request was refused. `message` gives the cause in English. Later releases add codes."""

    code: str
    message: str
    reason: NotRequired[Reason]


class OptionInfo(TypedDict):
    """`public` are the values that public queues take; the rest are house rules."""

    values: list[OptionValue]
    default: OptionValue
    public: list[OptionValue]


class SnakesBoard(TypedDict):
    ladders: list[Jump]
    snakes: list[Jump]


class SnakesGeometry(TypedDict):
    size: int
    boards: dict[str, SnakesBoard]


class LudoBoard(TypedDict):
    ring: int
    colours: list[str]
    starts: list[int]
    stars: list[int]
    column: int
    home: int
    seat_colours: dict[str, list[int]]


class LudoGeometry(LudoBoard):
    """`six_arms` is the board for five or six players."""

    six_arms: NotRequired[LudoBoard]


class GameOffer(TypedDict):
    """Only a game that was added to this server has a geometry of another shape."""

    game: GameName
    players: list[int]
    private_players: list[int]
    levels: list[Level]
    options: dict[str, OptionInfo]
    quick: Options | None
    geometry: SnakesGeometry | LudoGeometry | dict[str, Any]


class Catalogue(TypedDict):
    games: list[GameOffer]


class QueueInfo(Setup):
    waiting: int


class QueueList(TypedDict):
    queues: list[QueueInfo]


class LiveMatch(Setup):
    match: str
    seats: list[Seat | None]
    positions: list[Place]
    turn_seat: int | None
    watchers: int


class LivePage(TypedDict):
    matches: list[LiveMatch]
    next: str | None


class RoomInfo(Seated):
    match: NotRequired[str | None]


class MatchRecord(TypedDict):
    format: int
    match: str
    seq: int
    state: State
    events: Events


class Length(TypedDict):
    rolls: float
    visits: NotRequired[float]


class Step(TypedDict):
    """The opening, or one decision. `positions`, `turn` and `chances` are those after it."""

    seat: int | None
    by: Decider | Literal["player"] | None
    die: int | None
    events: Events
    positions: list[Place]
    turn: Decision | None
    chances: list[float] | None


class Split(TypedDict):
    """How one seat's chance went from `start` to `result`: `luck`, `choices` and `others` add up to the
    difference. The effect of choices that were `auto_played` is part of `others`."""

    start: float
    luck: float
    choices: float
    others: float
    result: float
    decisions: int
    agreed: int
    auto_played: int


class JudgedMove(Move):
    chance: float


class OfferedMove(JudgedMove):
    """`risk` and `threat` are whole percents, and `kind` is the kind of mistake that it is, if any."""

    risk: NotRequired[int]
    threat: NotRequired[int]
    kind: NotRequired[str | None]


class CostlyMove(TypedDict):
    step: int
    seat: int
    die: int
    cost: float
    auto: bool
    played: JudgedMove
    best: JudgedMove
    moves: list[OfferedMove]


class Review(Setup):
    """`exact` says whether the chances are solved, or Expert's estimate."""

    format: int
    ranks: list[int] | None
    exact: bool
    steps: list[Step]
    split: list[Split] | None
    costliest: list[CostlyMove]


class Export(TypedDict):
    """All that is kept about a player. Each feature adds a section of its own."""

    format: int
    profile: dict[str, Any]
    history: list[ResultView]


OwnExport = Annotated[Export, Meta(title="OwnExport", extra_json_schema={"additionalProperties": {}})]


class Shop(TypedDict):
    items: list[Item]
    free: dict[str, str]
