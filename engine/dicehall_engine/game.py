"""What a game is: the interface between a table and one game's rules.

Modules that the browser loads keep to the subset of Python that MicroPython runs
(see docs/adding-a-game.md).
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from collections.abc import Callable

    from dicehall_engine.options import Option, Options

    Json = dict[str, Any]
    Event = dict[str, Any]
    Luck = Callable[[], float]
    """A source of numbers in [0, 1) for a bot's random choices; never the source of dice."""
    EventKind = Callable[..., Event]


class Refusal(Exception):
    """A request that the rules do not allow. `code` is one of the protocol's error codes.

    `reason`, where there is one, is `{key, values}`: the message in parts, for a client to translate.
    """

    def __init__(self, code: str, message: str, reason: Json | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason


class Position(Protocol):
    """One moment of a match, which knows its own rules. Immutable.

    It may also have `second_opinion`, `explain`, `ponder` and `stopped` (docs/adding-a-game.md).
    """

    @property
    def seat(self) -> int:
        """Who decides next."""

    @property
    def places(self) -> tuple[Any, ...]:
        """Where each seat's tokens stand: the wire's `positions`."""

    @property
    def movable(self) -> tuple[int, ...]:
        """The tokens to choose from; empty when a roll is due."""

    @property
    def ranks(self) -> tuple[int, ...] | None:
        """Each seat's rank, once the match is over."""

    def decision(self) -> Json:
        """Optional: a new dict with what the game adds to the wire's `turn` (see `plugins.turn_of`)."""
        return {}

    def roll(self, die: int) -> tuple[Position, list[Event]]:
        """Play `die`, with a forced move if there is one. The events are those after `rolled`."""

    def move(self, token: int) -> tuple[Position, list[Event]]:
        """Move one of `movable`."""

    def choose(self, level: str, luck: Luck) -> int:
        """The one of `movable` that a bot of this level takes."""

    def chances(self) -> list[float]:
        """Optional: each seat's chance to come first. Empty if the game makes no estimate."""
        return []

    def saved(self) -> tuple[Any, ...]:
        """All but the rules, as numbers, None and tuples of those."""

    def restored(self, saved: tuple[Any, ...]) -> Position:
        """The position that was `saved`, under this one's rules."""


class Game(Protocol):
    """The rules of one game.

    It may also have `players`, an Option of its table sizes, and `events`, a tuple of the kinds of event that
    its positions give, and `pondering_level`, its strongest level if that thinks for long. plugins.py reads
    those, and has the defaults.
    """

    @property
    def name(self) -> str:
        """The game's name on the wire."""

    @property
    def options(self) -> tuple[Option, ...]:
        """What a host can choose."""

    @property
    def levels(self) -> tuple[str, ...]:
        """Bot levels, weakest first; empty when the game offers no choices."""

    def settle(self, players: int, chosen: Options, house_rules: bool) -> Options:
        """Check options and fill in defaults, or raise a `bad_options` Refusal that names the cause."""

    def start(self, players: int, options: Options, first_seat: int) -> Position:
        """The opening position. An option missing from `options` has its default."""

    def geometry(self) -> Json:
        """What a client needs to draw the board."""

    def usual_rolls(self, players: int, options: Options) -> float:
        """About how many rolls a match takes, all seats together."""
