"""What the rest of Dicehall asks of any game, with a default for whatever the game leaves out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.events import chose
from dicehall_engine.options import TWO_TO_FOUR

if TYPE_CHECKING:
    from dicehall_engine.game import Event, EventKind, Game, Json, Position
    from dicehall_engine.options import Option, Options

USUAL_LEVEL = "medium"


def sizes_of(game: Game) -> Option:
    """How many can play."""
    return getattr(game, "players", TWO_TO_FOUR)


def events_of(game: Game) -> tuple[EventKind, ...]:
    return getattr(game, "events", ())


def quick_options(game: Game) -> Options | None:
    """The options of the game's quick queue, if it has one."""
    return getattr(game, "quick", None)


def usual_visits(game: Game, players: int, options: Options) -> float:
    """About how often each player of a slow match is waited for. By default, once for each of their rolls."""
    if hasattr(game, "usual_visits"):
        return float(game.usual_visits(players, options))
    return game.usual_rolls(players, options) / players


def usual_level(game: Game) -> str:
    """The level of auto-play, and of a bot for which none was asked: `medium`, or else the middle one."""
    levels = game.levels
    return USUAL_LEVEL if USUAL_LEVEL in levels or not levels else levels[len(levels) // 2]


def chances_of(position: Position) -> list[float]:
    """Empty if the game makes no estimate."""
    return position.chances() if hasattr(position, "chances") else []


def ponders(game: Game, level: str | None) -> bool:
    """Whether a bot of this level takes too long to be asked where others wait."""
    return level is not None and level == getattr(game, "pondering_level", None)


def second_opinion_of(position: Position) -> dict[int, list[float]]:
    return position.second_opinion() if hasattr(position, "second_opinion") else {}


def explanation_of(position: Position, token: int, best: int) -> Json:
    return position.explain(token, best) if hasattr(position, "explain") else {}


def turn_of(position: Position) -> Json:
    """The open decision: `action`, for a choice `tokens` and `moves`, and whatever the game adds."""
    turn = position.decision() if hasattr(position, "decision") else {}
    turn["action"] = "move" if position.movable else "roll"
    if position.movable:
        turn["tokens"] = list(position.movable)
        if "moves" not in turn:
            turn["moves"] = [{"token": token} for token in position.movable]
    return turn


def make_choice(position: Position, token: int) -> tuple[Position, list[Event]]:
    """`position.move`, with a first event from which a record's reader can tell who chose what."""
    after, events = position.move(token)
    first = events[0] if events else {}
    if (first.get("type"), first.get("seat"), first.get("token")) != ("moved", position.seat, token):
        events = [chose(position.seat, token)] + events
    return after, events
