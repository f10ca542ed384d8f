"""The rules of Dicehall's games: no I/O, no clock and no randomness of their own."""

from dicehall_engine.game import Game, Position, Refusal
from dicehall_engine.games import GAMES, game_named

__all__ = ["GAMES", "Game", "Position", "Refusal", "game_named"]
