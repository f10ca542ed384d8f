"""Everything that can happen to a table.

A fact carries its outcome (the die, the token chosen), so a list of facts always replays the same.
Stores keep facts by field name: add fields with defaults, and never rename one.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from dicehall_engine.seating import Seat

# Who made a decision.
PLAYER = "player"
TIMEOUT = "timeout"
AUTO = "auto"
BOT = "bot"
"""In events only. A fact needs no such value, since the table knows which seats are bots'."""


class Fact:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Sit(Fact):
    """People or bots take the lowest free seats. `hold` keeps the first timer back if play starts."""

    seats: tuple[Seat, ...]
    hold: bool = False


@dataclass(frozen=True, slots=True)
class Take(Fact):
    """A person or a bot takes a chosen seat: a free one, a bot's, or one that they left.

    Those who share a returning player's device come back with them.
    """

    number: int
    seat: Seat
    hold: bool = False


@dataclass(frozen=True, slots=True)
class Swap(Fact):
    """Two seats of a waiting room change occupants. Either may be free."""

    first: int
    second: int


@dataclass(frozen=True, slots=True)
class SetHost(Fact):
    """The role goes to a seat, and with it the room if `for_good`."""

    seat: int
    for_good: bool = False


@dataclass(frozen=True, slots=True)
class StandUp(Fact):
    """The host frees their seat, and stays host."""


@dataclass(frozen=True, slots=True)
class SetRules(Fact):
    game: str
    players: int
    options: dict[str, Any]
    turn_seconds: float


@dataclass(frozen=True, slots=True)
class SetRoom(Fact):
    name: str
    locked: bool
    readmit: bool = False
    """Those who were removed may come back."""


@dataclass(frozen=True, slots=True)
class Leave(Fact):
    """Those who share the player's device go with them."""

    seat: int
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Roll(Fact):
    die: int
    nonce: str = ""
    by: str = PLAYER


@dataclass(frozen=True, slots=True)
class Move(Fact):
    token: int
    by: str = PLAYER


@dataclass(frozen=True, slots=True)
class SetAuto(Fact):
    seat: int
    auto: bool


@dataclass(frozen=True, slots=True)
class SetPaused(Fact):
    paused: bool


@dataclass(frozen=True, slots=True)
class StartClock(Fact):
    """The open turn gets its full time, from now."""


@dataclass(frozen=True, slots=True)
class ExtendClock(Fact):
    """The open turn gets back this many milliseconds."""

    by: int


@dataclass(frozen=True, slots=True)
class CallTime(Fact):
    """The match's time is up, so this lap is its last."""


@dataclass(frozen=True, slots=True)
class AskRematch(Fact):
    seat: int


@dataclass(frozen=True, slots=True)
class NextMatch(Fact):
    match: str


@dataclass(frozen=True, slots=True)
class Close(Fact):
    """The match expired unfinished."""
