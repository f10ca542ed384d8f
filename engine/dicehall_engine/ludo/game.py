"""Ludo as a table sees it: its options and its opening position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo import board
from dicehall_engine.ludo.bots import LEVELS
from dicehall_engine.ludo.events import EVENTS
from dicehall_engine.ludo.lengths import usual_rolls, usual_visits
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.ludo.rules import shared_rules
from dicehall_engine.options import Option, bad_options, settle, with_defaults

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.options import Options

PLAYERS = Option("players", (2, 3, 4), house=(5, 6))
PAIR = 2
OPTIONS = (
    Option("tokens", (board.TOKENS,), house=(3, 2)),
    Option("start_out", (False,), house=(True,)),
    Option("blockades", (False,), house=(True,)),
    Option("three_sixes", (False,), house=(True,)),
    Option("safe_stars", (True,), house=(False,)),
    Option("teams", (False,), house=(True,)),
    Option("team_size", (PAIR,), house=(3,), added=True),
    Option("partner_rolls", (False,), house=(True,), added=True),
    Option("play_on", (False,), house=(True,)),
)
QUICK = {"tokens": 2, "start_out": True}
"""House rules that queues take, but only together, so that they do not split those who wait any further."""


def _is_quick(chosen: Options) -> bool:
    return isinstance(chosen, dict) and with_defaults(OPTIONS, chosen) == with_defaults(OPTIONS, QUICK)


class Ludo:
    name = "ludo"
    players = PLAYERS
    events = EVENTS
    options: tuple[Option, ...] = OPTIONS
    levels: tuple[str, ...] = LEVELS
    quick = QUICK
    pondering_level = LEVELS[-1]

    def settle(self, players: int, chosen: Options, house_rules: bool) -> Options:
        allowed = house_rules or (players in PLAYERS.public and _is_quick(chosen))
        settled = settle(OPTIONS, players, chosen, allowed, sizes=PLAYERS)
        teams, size = settled["teams"], settled.get("team_size", PAIR)
        for name in ("team_size", "partner_rolls"):
            if name in settled and not teams:
                raise bad_options(f"Option {name} goes with the option teams.")
        if teams and (players % size or players == size):
            needed = "4 players or 6" if size == PAIR else "6 players"
            raise bad_options(f"Option teams, with {size} in a team, needs {needed}, not {players}.")
        return settled

    def start(self, players: int, options: Options, first_seat: int) -> LudoPosition:
        full = with_defaults(OPTIONS, options)
        rules = shared_rules(
            players,
            full["blockades"],
            full["three_sixes"],
            full["safe_stars"],
            full["team_size"] if full["teams"] else 1,
            full["partner_rolls"],
            full["play_on"],
        )
        tokens = (board.START if full["start_out"] else board.YARD,) + (board.YARD,) * (full["tokens"] - 1)
        return LudoPosition(rules, (tokens,) * players, first_seat)

    def geometry(self) -> Json:
        return dict(board.CROSS.geometry(), six_arms=board.SIX_ARMS.geometry())

    def usual_rolls(self, players: int, options: Options) -> float:
        return usual_rolls(players, with_defaults(OPTIONS, options))

    def usual_visits(self, players: int, options: Options) -> float:
        return usual_visits(players, with_defaults(OPTIONS, options))
