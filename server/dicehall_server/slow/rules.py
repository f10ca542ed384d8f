"""What makes a match slow, and how many a player may have."""

from typing import Any

from dicehall_engine import Refusal, game_named
from dicehall_engine.table import Setup
from dicehall_server.matches.records import Origin

SHORTEST_TURN, LONGEST_TURN = 3600, 259_200
MOST_MATCHES = 20
MOST_OFFERS = 3
OFFERS_AN_HOUR = 30
"""From one address."""

OFFER = Origin("offer")


def is_slow(turn_seconds: float | None) -> bool:
    return turn_seconds is not None and SHORTEST_TURN <= turn_seconds <= LONGEST_TURN


def slow_setup(game: str, players: int, options: dict[str, Any] | None, turn_seconds: float | None) -> Setup:
    settled = game_named(game).settle(players, options or {}, True)
    if turn_seconds is None or not is_slow(turn_seconds):
        allowed = f"{SHORTEST_TURN} to {LONGEST_TURN}"
        raise Refusal("bad_options", f"For a turn-a-day match, the field `turn_seconds` is {allowed}.")
    return Setup(game, players, settled, turn_seconds, slow=True)
