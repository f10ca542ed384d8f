"""The shapes of what the engine shows as plain dicts (`dicehall_engine/view.py`).

Nothing is converted to these types. They are for the API's description, from which the page takes its own,
and the tests hold all that a server sends to them.
"""

from typing import Annotated, Literal, NotRequired, Required, TypedDict, get_type_hints

from msgspec import Meta, Struct

from dicehall_engine import GAMES
from dicehall_server.wire.marks import Known

_LEVELS = tuple(dict.fromkeys(level for game in GAMES.values() for level in game.levels))

GameName = Annotated[str, Known(tuple(GAMES)), Meta(title="GameName")]
Level = Annotated[str, Known(_LEVELS), Meta(title="Level")]
Jump = Annotated[tuple[int, int], Meta(title="Jump", description="A snake or a ladder: from, to.")]
OptionValue = Annotated[str | int | bool, Meta(title="OptionValue")]
Options = Annotated[dict[str, OptionValue | list[Jump]], Meta(title="Options")]
Place = Annotated[
    int | list[int],
    Meta(title="Place", description="A square in Snakes and Ladders; each token's progress in Ludo."),
]
Status = Literal["waiting", "playing", "finished", "closed"]


class Look(Struct, frozen=True):
    die: str = "ivory"
    token: str = "pawn"


class Person(TypedDict):
    id: str
    name: str


class KeptFor(Person):
    """Whom a bot keeps a seat for, and the player who would bring them back."""

    player: str


class Seat(Person):
    """`owner` is the player whose device this person shares."""

    bot: bool
    auto: bool
    left: bool
    level: str | None
    look: Look
    program: NotRequired[bool]
    owner: NotRequired[str]
    kept_for: NotRequired[KeptFor]


class Tally(Person):
    bot: bool
    wins: int
    played: int


class Gathering(TypedDict):
    """What a private room carries from round to round. `host` is the host while they have no seat."""

    name: str
    lobby: bool
    locked: bool
    removed: int
    host: Person | None
    score: list[Tally]
    finished_bots: NotRequired[list[int]]


# A game that someone has added need give no more than the token.
class Move(TypedDict, total=set(GAMES) <= {"snakes", "ludo"}):  # type: ignore[literal-required]
    token: Required[int]
    to: int
    captures: bool


class Decision(TypedDict):
    """What is to be decided, and by whom."""

    seat: int
    action: Literal["roll", "move"]
    die: NotRequired[int]
    tokens: NotRequired[list[int]]
    moves: NotRequired[list[Move]]
    tries: NotRequired[int]
    for_seat: NotRequired[int]


class Turn(Decision):
    id: int
    deadline: int | None
    seconds: NotRequired[float]


class Setup(TypedDict):
    """What a table is set up with."""

    game: GameName
    players: int
    options: Options


class Seated(Setup):
    """A table apart from its play."""

    turn_seconds: float
    host: int | None
    status: Status
    seats: list[Seat | None]
    room: NotRequired[Gathering]
    slow: NotRequired[bool]


class Fixture(TypedDict):
    """A match's place in a tournament."""

    code: str
    round: int
    table: int


class State(Seated):
    paused: bool
    round: int
    positions: list[Place]
    turn: Turn | None
    ranks: list[int] | None
    forfeited: NotRequired[list[int]]
    commitment: str | None
    seed: str | None
    rematch: list[int]
    next_match: str | None
    tournament: NotRequired[Fixture]
    last_lap: NotRequired[bool]


Patch = TypedDict("Patch", get_type_hints(State, include_extras=True), total=False)  # type: ignore[misc]


class Reason(TypedDict):
    """Why something was refused, in parts that can be translated."""

    key: str
    values: dict[str, str | float]
