"""What an organiser asks for, what is fixed from it, and how long that takes."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from dicehall_engine import Refusal, game_named
from dicehall_engine.last_lap import can_stop
from dicehall_server.accounts.names import clean_name
from dicehall_server.wire.requests import Word

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 1000
MOST_ROUNDS = 20
SHORTEST_SHARE, LONGEST_ROUND = 30, 7200
SHORTEST_TURN, USUAL_TURN, LONGEST_TURN = 5, 15, 120
LAP_SECONDS = 30
"""Allowed after each round's limit, for the last lap."""

Format = Literal["points", "knockout"]
Latecomers = Literal["ask", "welcome", "refuse"]


class TournamentWish(Struct):
    """`players` is the size of a table, and `minutes` the time that is available for everything."""

    game: Word
    players: Annotated[int, Meta(ge=2, le=4)]
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 3
    format: Format = "points"
    final: bool = False
    options: dict[str, Any] | None = None
    name: str = ""
    minutes: Annotated[float, Meta(ge=1, le=600)] | None = None
    round_seconds: Annotated[float, Meta(ge=1, le=LONGEST_ROUND)] | None = None
    break_seconds: Annotated[float, Meta(ge=0, le=3600)] = 20
    turn_seconds: Annotated[float, Meta(ge=SHORTEST_TURN, le=LONGEST_TURN)] | None = None
    latecomers: Latecomers = "ask"


class Terms(Struct, frozen=True):
    """Stored by name: add fields with defaults. Without `round_seconds`, the rounds share the `minutes`."""

    name: str
    game: str
    players: int
    options: dict[str, Any]
    format: Format
    rounds: int
    final: bool
    minutes: float | None
    round_seconds: float | None
    break_seconds: float
    turn_seconds: float
    latecomers: Latecomers

    @property
    def knockout(self) -> bool:
        return self.format == "knockout"

    @property
    def through(self) -> int:
        """How many people go on from each table of a knockout."""
        return self.players // 2

    def tables_for(self, entrants: int) -> int:
        return -(-entrants // self.players)

    def rounds_for(self, entrants: int) -> int:
        """With the final."""
        if not self.knockout:
            return self.rounds + self.final
        tables = self.tables_for(entrants)
        return 1 + self.rounds_for(tables * self.through) if tables > 1 else 1

    def limit_for(self, entrants: int) -> float:
        """The seconds that each round has."""
        if self.round_seconds:
            return self.round_seconds
        rounds = self.rounds_for(entrants)
        spare = (self.minutes or 0) * 60 - self.total_seconds(rounds, 0)
        return min(max(spare // rounds, SHORTEST_SHARE), LONGEST_ROUND)

    def total_seconds(self, rounds: int, limit: float) -> float:
        return rounds * (limit + LAP_SECONDS) + (rounds - 1) * self.break_seconds


def terms_of(wish: TournamentWish, usual_turn: float) -> Terms:
    game = game_named(wish.game)
    options = game.settle(wish.players, wish.options or {}, True)
    if options.get("teams"):
        raise Refusal("bad_options", "Entrants play for themselves, so a tournament has no option teams.")
    if not can_stop(game.start(wish.players, options, 0)):
        raise Refusal("bad_options", "This game has no rule for when time is up, so it has no tournaments.")
    return Terms(
        clean_name(wish.name),
        game.name,
        wish.players,
        options,
        wish.format,
        wish.rounds,
        wish.final and wish.format == "points",
        wish.minutes,
        wish.round_seconds,
        wish.break_seconds,
        wish.turn_seconds or min(usual_turn or USUAL_TURN, LONGEST_TURN),
        wish.latecomers,
    )
