"""The games that Dicehall knows. A new game is added here and nowhere else in the engine."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.game import PLAYER_COUNTS
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.options import bad_options, quote
from dicehall_engine.snakes.game import Snakes

if TYPE_CHECKING:
    from dicehall_engine.game import Game, Json

_IN_ORDER: tuple[Game, ...] = (Snakes(), Ludo())
GAMES: dict[str, Game] = {game.name: game for game in _IN_ORDER}


def game_named(name: str) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise bad_options(f"There is no game {quote(name)}. The games are {', '.join(sorted(GAMES))}.")
    return GAMES[name]


def catalogue() -> list[Json]:
    """What a client needs to offer and draw each game."""
    return [
        {
            "game": game.name,
            "players": list(PLAYER_COUNTS),
            "levels": list(game.levels),
            "options": {option.name: option.describe() for option in game.options},
            "geometry": game.geometry(),
        }
        for game in _IN_ORDER
    ]
