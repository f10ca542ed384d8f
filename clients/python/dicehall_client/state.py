"""A match as the server describes it. Fields that a newer server adds are ignored."""

from typing import Any, Literal

from msgspec import Struct

Json = dict[str, Any]


class Seat(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    auto: bool
    """The server is playing for this person, who ran out of time or left."""
    program: bool = False
    """A player who has declared itself a program."""
    owner: str | None = None
    """For someone who shares a device: the id of its player."""


class Tally(Struct, frozen=True):
    id: str
    name: str
    wins: int
    played: int


class Room(Struct, frozen=True):
    name: str
    locked: bool
    score: tuple[Tally, ...]


class Move(Struct, frozen=True):
    """A move on offer. In Ludo, `to` is the token's progress once it is made."""

    token: int
    to: int | None = None
    captures: bool = False


class Turn(Struct, frozen=True):
    """One decision. `die`, `tokens` (those that may move) and their `moves` go with the action "move"."""

    id: int
    seat: int
    action: Literal["roll", "move"]
    deadline: int | None
    die: int | None = None
    tokens: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    for_seat: int | None = None
    """Whose tokens are in play, when a seat that is home rolls for a partner."""


class Fixture(Struct, frozen=True):
    """A match's place in a tournament."""

    code: str
    round: int
    table: int


class State(Struct, frozen=True):
    game: str
    players: int
    options: Json
    status: Literal["waiting", "playing", "finished", "closed"]
    round: int
    seats: tuple[Seat | None, ...]
    positions: tuple[Any, ...]
    """For each seat a square (Snakes and Ladders), or a list with each token's progress (Ludo)."""
    turn: Turn | None
    ranks: tuple[int, ...] | None
    commitment: str
    seed: str | None
    next_match: str | None
    paused: bool = False
    host: int | None = None
    room: Room | None = None
    tournament: Fixture | None = None
    forfeited: tuple[int, ...] = ()
    """The seats whose players left before they had earned their rank, and so win nothing."""

    @property
    def over(self) -> bool:
        return self.status in ("finished", "closed")


class Update(Struct, frozen=True):
    """One change of state. After a reconnection, `events` is empty and `seq` may jump."""

    seq: int
    events: list[Json]
    state: State
