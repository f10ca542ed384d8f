"""What the page's board editor asks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dicehall_engine.luck import seeded
from dicehall_engine.snakes import boards
from dicehall_engine.snakes.odds import odds
from dicehall_engine.snakes.track import Track

if TYPE_CHECKING:
    from dicehall_engine.game import Json


def board_odds(jumps: Any, overshoot: str, six_again: bool) -> Json:
    fault = boards.fault(jumps, overshoot)
    return {"fault": fault, "odds": None if fault else odds(Track(jumps, overshoot, six_again))}


def random_board(seed: int) -> list[list[int]]:
    return boards.random_board(seeded(seed))
