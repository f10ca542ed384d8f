"""Ludo as a table sees it: its options and its opening position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo import board
from dicehall_engine.ludo.bots import LEVELS
from dicehall_engine.ludo.events import EVENTS
from dicehall_engine.ludo.lengths import usual_rolls
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.ludo.rules import shared_rules
from dicehall_engine.options import Option, bad_options, settle, with_defaults

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.options import Options

PLAYERS = Option("players", (2, 3, 4))
OPTIONS = (
    Option("tokens", (board.TOKENS,), house=(3, 2)),
    Option("start_out", (False,), house=(True,)),
    Option("blockades", (False,), house=(True,)),
    Option("three_sixes", (False,), house=(True,)),
    Option("safe_stars", (True,), house=(False,)),
    Option("teams", (False,), house=(True,)),
    Option("play_on", (False,), house=(True,)),
)


class Ludo:
    name = "ludo"
    players = PLAYERS
    events = EVENTS
    options: tuple[Option, ...] = OPTIONS
    levels: tuple[str, ...] = LEVELS

    def settle(self, players: int, chosen: Options, house_rules: bool) -> Options:
        settled = settle(OPTIONS, players, chosen, house_rules, sizes=PLAYERS)
        if settled["teams"] and players != 4:
            raise bad_options(f"Option teams is two against two and needs 4 players, not {players}.")
        return settled

    def start(self, players: int, options: Options, first_seat: int) -> LudoPosition:
        full = with_defaults(OPTIONS, options)
        rules = shared_rules(
            players,
            full["blockades"],
            full["three_sixes"],
            full["safe_stars"],
            full["teams"],
            full["play_on"],
        )
        tokens = (board.START if full["start_out"] else board.YARD,) + (board.YARD,) * (full["tokens"] - 1)
        return LudoPosition(rules, (tokens,) * players, first_seat)

    def geometry(self) -> Json:
        return {
            "ring": board.RING,
            "colours": list(board.COLOURS),
            "starts": list(board.STARTS),
            "stars": list(board.STARS),
            "column": board.COLUMN,
            "home": board.HOME,
            "seat_colours": {str(players): list(colours) for players, colours in board.SEAT_COLOURS.items()},
        }

    def usual_rolls(self, players: int, options: Options) -> float:
        return usual_rolls(players, with_defaults(OPTIONS, options))
