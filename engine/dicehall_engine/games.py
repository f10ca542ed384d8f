"""The games that Dicehall knows. A new game is added here and nowhere else in the engine."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.game import Refusal
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.options import bad_options, quote
from dicehall_engine.plugins import quick_options, sizes_of
from dicehall_engine.snakes import editor
from dicehall_engine.snakes.game import Snakes

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from dicehall_engine.game import Game, Json
    from dicehall_engine.options import Options

_IN_ORDER: tuple[Game, ...] = (Snakes(), Ludo())
GAMES: dict[str, Game] = {game.name: game for game in _IN_ORDER}

TOOLS: dict[str, Callable[..., object]] = {
    "board_odds": editor.board_odds,
    "random_board": editor.random_board,
}
"""What else the games' own screens may ask of the engine in the browser."""


def game_named(name: str) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise bad_options(f"There is no game {quote(name)}. The games are {', '.join(sorted(GAMES))}.")
    return GAMES[name]


def catalogue() -> list[Json]:
    """What a client needs to offer and draw each game."""
    return [
        {
            "game": game.name,
            "players": list(sizes_of(game).public),
            "private_players": sorted(sizes_of(game).values),
            "levels": list(game.levels),
            "options": {option.name: option.describe() for option in game.options},
            "quick": quick_options(game),
            "geometry": game.geometry(),
        }
        for game in GAMES.values()
    ]


def public_tables(game: Game) -> Iterator[tuple[int, Options]]:
    """Each size and set of options, as settled, that a public queue takes."""
    choices: list[Options] = [{}]
    for option in game.options:
        choices = [dict(chosen, **{option.name: value}) for chosen in choices for value in option.public]
    quick = quick_options(game)
    if quick:
        choices.append(quick)
    for players in sizes_of(game).public:
        for chosen in choices:
            try:
                yield players, game.settle(players, chosen, False)
            except Refusal:
                continue
