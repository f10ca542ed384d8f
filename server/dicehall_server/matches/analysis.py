"""What is asked of the analyst's process, which imports this module and little else."""

from typing import Any

import msgspec

from dicehall_engine import game_named
from dicehall_engine.plugins import usual_visits
from dicehall_engine.review import review


def review_json(pieces: list[bytes]) -> bytes:
    return msgspec.json.encode(review(msgspec.json.decode(b"".join(pieces))))


def length_json(game: str, players: int, options: dict[str, Any]) -> bytes:
    rules = game_named(game)
    return msgspec.json.encode(
        {"rolls": rules.usual_rolls(players, options), "visits": usual_visits(rules, players, options)}
    )
